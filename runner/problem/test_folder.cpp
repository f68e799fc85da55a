#include "runner/problem/test_folder.hpp"

#include <fmt/format.h>

#include "runner/problem/case_content.hpp"
#include "runner/problem/case_files.hpp"
#include "runner/problem/listing.hpp"
#include "runner/process/errors.hpp"
#include "runner/process/interrupt.hpp"

namespace gauntlet {
namespace {

/// Validating holds an input in memory, so a larger one is taken on trust.
constexpr Bytes largest_validated_case = mebibytes(1);

Content stored_input(const std::filesystem::path& file, const Problem& problem) {
  Content input = with_plain_encoding(file);
  if (input.size() > largest_validated_case) return input;
  const std::string saved = input.text();
  const Validation validation = problem.checker.validate(saved);
  if (validation.violation) {
    throw UsageError(fmt::format("the test case {} is illegal: {}\nMend it, or move it away.",
                                 shown(file), describe(*validation.violation)));
  }
  // Only a format can tell which spaces matter.
  return !problem.format || validation.clean == saved ? input : held_content(validation.clean);
}

Content stored_answer(const CaseFiles& files, const Content& input, const Problem& problem) {
  if (files.answer) return with_plain_encoding(*files.answer);
  if (!problem.reference.solve) {
    throw UsageError(fmt::format(
        "{} has no answer file beside it. Add one, or add a trusted solution as reference.cpp, "
        "reference.py or the like.",
        shown(files.input)));
  }
  return held_content(problem.reference.solve(input.text()));
}

}  // namespace

std::vector<TestCase> load_test_folder(const std::filesystem::path& folder,
                                       const Problem& problem) {
  if (!std::filesystem::is_directory(folder)) {
    throw UsageError(fmt::format("{} is not a folder. Name one that holds tests.", shown(folder)));
  }
  std::vector<TestCase> cases;
  for (const CaseFiles& files : find_case_files(folder)) {
    throw_if_interrupted();
    const Content input = stored_input(files.input, problem);
    cases.push_back({files.name, input, stored_answer(files, input, problem)});
  }
  return cases;
}

}  // namespace gauntlet
