#include "runner/export/export_review.hpp"

#include <fmt/format.h>

#include "reference/text/text.hpp"
#include "runner/load/jury_program.hpp"
#include "runner/load/test_folder.hpp"
#include "runner/process/errors.hpp"
#include "runner/process/interrupt.hpp"

namespace gauntlet {
namespace {

using Note = std::optional<std::string>;

constexpr Bytes largest_reviewed_input = mebibytes(64);

/// The problem's validators get the usual flags, so they cannot judge a case that has others.
std::set<std::string> cases_with_own_input_flags(const PackageData& data) {
  std::set<std::string> names;
  for (const PackageCase& test : data.cases) {
    if (test.flags.input != data.usual_flags.input ||
        test.flags.input_by_name != data.usual_flags.input_by_name) {
      names.insert(test.name);
    }
  }
  return names;
}

Note review_inputs(const Problem& problem, const ProblemFiles& source,
                   const std::vector<TestCase>& cases) {
  const std::set<std::string> passed_over = cases_with_own_input_flags(source.data);
  Note note;
  for (const TestCase& test : cases) {
    throw_if_interrupted();
    if (passed_over.contains(test.name) || test.input.size() > largest_reviewed_input) continue;
    Validation validation;
    try {
      validation = problem.checker.validate(test.input.text());
    } catch (const JudgeError& error) {
      // A package's validator may need a tool that only its judge has.
      if (!source.is_package) throw;
      return fmt::format("The inputs were not validated: {}", error.what());
    }
    if (!validation.violation && !validation.quirks.empty()) {
      // The validator that is written from a format takes only the clean form.
      if (problem.format) validation.violation = validation.quirks.front();
      note = fmt::format("A strict input validator will refuse {}: {}.", printable_line(test.name),
                         describe(validation.quirks.front()));
    }
    if (!validation.violation) continue;
    throw UsageError(
        fmt::format("a judge would refuse the input of {}: {}\nMend it, or move it away.",
                    printable_line(test.name), describe(*validation.violation)));
  }
  return note;
}

/// It goes out as an accepted submission, and a judge gives no language more time.
Note review_reference(const Problem& problem, const ProblemFiles& source,
                      const std::vector<TestCase>& cases, const Toolchain& toolchain) {
  if (!source.reference) return std::nullopt;
  Limits limits = problem.limits;
  if (problem.derive_time_limit) limits.time = source.settings.reference_time_limit;
  const JuryProgram reference(toolchain, *source.reference, "the reference", limits);
  for (const TestCase& test : cases) {
    const Run run = reference.run(test.input);
    if (!exited_with(run, 0)) {
      confirm_small_answers(cases, problem);
      return fmt::format("A judge will not accept {}: on {} it {}. Mend it, or raise the limit.",
                         reference.title(), printable_line(test.name),
                         describe_ending(run, limits));
    }
    const Compared compared = check_output(problem, test, run.output);
    if (compared.match != Match::differs) continue;
    if (test.confirm_answer) test.confirm_answer(problem);
    throw JudgeError(fmt::format("{} is wrong on {}: {}", reference.title(),
                                 printable_line(test.name), compared.difference));
  }
  return std::nullopt;
}

}  // namespace

std::vector<std::string> review_for_export(const Problem& problem, const ProblemFiles& source,
                                           const std::vector<TestCase>& cases,
                                           const Toolchain& toolchain) {
  std::vector<std::string> notes;
  for (const Note& note : {review_inputs(problem, source, cases),
                           review_reference(problem, source, cases, toolchain)}) {
    if (note) notes.push_back(*note);
  }
  return notes;
}

}  // namespace gauntlet
