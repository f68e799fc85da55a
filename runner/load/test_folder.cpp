#include "runner/load/test_folder.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "reference/text/text.hpp"
#include "runner/load/case_content.hpp"
#include "runner/process/digest.hpp"
#include "runner/process/interrupt.hpp"

namespace gauntlet {
namespace {

/// Forgiving the ways in which people save a file holds it in memory.
constexpr Bytes largest_tidied_case = mebibytes(1);

std::string question_about(std::string_view what, const TestCase& test) {
  return Digest().add(what).add(test.input).add(test.setup ? text_of(*test.setup) : "").hex();
}

std::optional<Violation> validators_verdict(TestCase test, const Problem& problem) {
  test.input = with_plain_line_ends(test.input);
  std::optional<Violation> violation = problem.run_validators(test);
  if (!violation || test.input.size() > largest_tidied_case) return violation;
  try {
    const TidyText tidy = tidy_text(test.input.text());
    test.input = Content(tidy.text);
    return tidy.quirks.empty() ? violation : problem.run_validators(test);
  } catch (const IllegalInput& error) {
    return error.violation();
  }
}

std::string first_line_of(const std::exception& error) {
  const std::string_view message = error.what();
  return std::string(message.substr(0, message.find('\n')));
}

/// Empty if the reference agrees; otherwise "s" (too slow) or "c" (crashed), and what it did.
std::string references_view(const ReadCase& read, const Problem& problem,
                            const std::string& title) {
  Content output;
  try {
    output = Content(problem.reference.solve(read.test.input.text()));
  } catch (const ReferenceTooSlow& error) {
    return "s" + first_line_of(error);
  } catch (const ReferenceCrashed& error) {
    return "c" + first_line_of(error);
  }
  const Compared compared = check_output(problem, read.test, output);
  if (compared.match == Match::same || compared.points) return "";
  throw JudgeError(fmt::format(
      "{} disagrees with {}: {}\nMend the one that is wrong, or name a right solution as "
      "'reference' in gauntlet.yaml.",
      title, shown(read.stored.answer.value_or("")), compared.difference));
}

}  // namespace

void require_legal(ReadCase& read, const Problem& problem, bool packaged) {
  throw_if_interrupted();
  TestCase& test = read.test;
  // A package's own validators say what its cases may be; a format may be narrower, for fuzzing.
  const bool by_programs = problem.run_validators && (packaged || !problem.format);
  if (!by_programs && !problem.format && (packaged || test.input.size() > largest_tidied_case))
    return;

  std::optional<Content> clean;
  const auto validate = [&] {
    Validation validation = by_programs ? Validation{validators_verdict(test, problem)}
                                        : problem.checker.validate(test.input.text());
    if (validation.violation) {
      throw UsageError(fmt::format("the test case {} is illegal: {}\nMend it, or move it away.",
                                   shown(read.stored.input), describe(*validation.violation)));
    }
    // Only a format can tell which spaces matter.
    if (packaged || !problem.format || validation.clean == test.input.text()) return "clean";
    clean = held_content(validation.clean);
    return "untidy";
  };
  const bool is_clean =
      (problem.run_validators ? problem.remember(question_about("legal", test), validate)
                              : validate()) == "clean";
  if (!is_clean && !clean) validate();
  if (clean) test.input = *clean;
}

void confirm_answers(std::vector<ReadCase> cases, const Problem& problem,
                     const std::string& title) {
  std::erase_if(cases, [](const ReadCase& read) { return !read.stored.answer; });
  std::ranges::stable_sort(cases, {}, [](const ReadCase& read) { return read.test.input.size(); });
  const Comparison& how = problem.comparison;
  const std::string judged_by = fmt::format(
      "{} {} {} {} {}", static_cast<bool>(problem.output_validator), static_cast<int>(how.mode),
      how.ignore_case, how.absolute_tolerance.value_or(-1), how.relative_tolerance.value_or(-1));
  for (std::size_t index = 0; index < cases.size(); ++index) {
    throw_if_interrupted();
    const ReadCase& read = cases[index];
    const std::string view = problem.remember(
        question_about(Digest().add(judged_by).add(read.test.answer).hex(), read.test),
        [&] { return references_view(read, problem, title); });
    if (view.empty()) continue;
    // A brute force that is too slow for one input would only waste its limit on each larger one.
    const bool skips_rest = view.front() == 's' && index + 1 < cases.size();
    problem.warn(fmt::format("{} is taken on trust{}: {}", shown(read.stored.answer.value_or("")),
                             skips_rest ? ", as is each larger case" : "", view.substr(1)));
    if (skips_rest) return;
  }
}

std::vector<TestCase> answered(const std::vector<ReadCase>& cases, const Problem& problem) {
  std::vector<TestCase> tests;
  for (const auto& [test, stored] : cases) {
    tests.push_back(test);
    if (stored.answer) continue;
    if (!problem.reference.solve) {
      throw UsageError(fmt::format(
          "{} has no answer file beside it. Add one, or add a trusted solution as reference.cpp, "
          "reference.py or the like.",
          shown(stored.input)));
    }
    tests.back().answer = held_content(problem.reference.solve(test.input.text()));
  }
  return tests;
}

std::vector<TestCase> load_test_folder(const std::filesystem::path& folder,
                                       const Problem& problem) {
  if (!std::filesystem::is_directory(folder)) {
    throw UsageError(fmt::format("{} is not a folder. Name one that holds tests.", shown(folder)));
  }
  Warnings warnings;
  std::vector<ReadCase> cases;
  for (const StoredCase& stored : find_case_files(folder, problem.graded, warnings)) {
    const Content answer = stored.answer ? with_plain_encoding(*stored.answer) : Content();
    cases.push_back({{stored.name, with_plain_encoding(stored.input), answer}, stored});
    require_legal(cases.back(), problem, false);
  }
  for (const std::string& warning : warnings) problem.warn(warning);
  if (problem.reference.solve && !problem.start_referee)
    confirm_answers(cases, problem, "the reference");
  return answered(cases, problem);
}

}  // namespace gauntlet
