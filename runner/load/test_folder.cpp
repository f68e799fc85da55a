#include "runner/load/test_folder.hpp"

#include <atomic>

#include <fmt/format.h>

#include "runner/load/case_content.hpp"
#include "runner/load/case_files.hpp"
#include "runner/load/listing.hpp"
#include "runner/problem/lazy.hpp"
#include "runner/process/errors.hpp"
#include "runner/process/interrupt.hpp"

namespace gauntlet {
namespace {

/// Validating holds an input in memory, so a larger one is taken on trust.
constexpr Bytes largest_validated_case = mebibytes(1);
constexpr Bytes largest_confirmed_at_once = kibibytes(4);
constexpr int most_confirmed_at_once = 20;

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

/// A plain reference may be too slow for a stored case, whose answer then stands.
bool agrees_with_reference(const TestCase& test, const std::filesystem::path& answer,
                           const Problem& problem) {
  Content output;
  try {
    output = Content(problem.reference.solve(test.input.text()));
  } catch (const JudgeError& error) {
    const std::string_view reason = error.what();
    problem.warn(fmt::format("{} is taken on trust: {}", shown(answer),
                             reason.substr(0, reason.find('\n'))));
    return false;
  }
  const Compared compared = check_output(problem, test, output);
  if (compared.match == Match::same) return true;
  throw JudgeError(fmt::format(
      "the reference disagrees with {}: {}\nMend the one that is wrong, or remove that file so "
      "that the reference gives the answer.",
      shown(answer), compared.difference));
}

/// The first caller's problem decides, since the command line may have changed its comparison.
std::function<bool(const Problem&)> answer_confirmer(const TestCase& test,
                                                     const std::filesystem::path& answer) {
  const auto asker = std::make_shared<std::atomic<const Problem*>>(nullptr);
  const Lazy<bool> agrees([=] { return agrees_with_reference(test, answer, **asker); });
  return [asker, agrees](const Problem& problem) {
    const Problem* none = nullptr;
    asker->compare_exchange_strong(none, &problem);
    return agrees();
  };
}

}  // namespace

std::vector<TestCase> load_test_folder(const std::filesystem::path& folder,
                                       const Problem& problem) {
  if (!std::filesystem::is_directory(folder)) {
    throw UsageError(fmt::format("{} is not a folder. Name one that holds tests.", shown(folder)));
  }
  std::vector<TestCase> cases;
  const FoundCases found = find_case_files(folder);
  if (!found.unpaired.empty()) {
    problem.warn(passed_over_warning(found.unpaired, "Name each pair like 1.in and 1.ans."));
  }
  const bool has_own_reference = static_cast<bool>(problem.solve_warm);
  for (const CaseFiles& files : found.cases) {
    throw_if_interrupted();
    const Content input = stored_input(files.input, problem);
    cases.push_back({files.name, input, stored_answer(files, input, problem)});
    if (files.answer && has_own_reference) {
      cases.back().confirm_answer = answer_confirmer(cases.back(), *files.answer);
    }
  }
  return cases;
}

void confirm_small_answers(const std::vector<TestCase>& cases, const Problem& problem) {
  int confirmed = 0;
  for (const TestCase& test : cases) {
    if (!test.confirm_answer || test.input.size() > largest_confirmed_at_once) continue;
    if (!test.confirm_answer(problem) || ++confirmed == most_confirmed_at_once) return;
  }
}

}  // namespace gauntlet
