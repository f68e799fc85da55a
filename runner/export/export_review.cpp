#include "runner/export/export_review.hpp"

#include <fmt/format.h>

#include "reference/text/text.hpp"
#include "runner/load/jury_program.hpp"
#include "runner/process/errors.hpp"
#include "runner/process/interrupt.hpp"

namespace gauntlet {
namespace {

using Note = std::optional<std::string>;

constexpr Bytes largest_reviewed_input = mebibytes(64);

/// The cases are known to be legal, but a judge forgives nothing in how they were saved.
Note review_inputs(const Problem& problem, const std::vector<TestCase>& cases) {
  Note note;
  for (const TestCase& test : cases) {
    throw_if_interrupted();
    if (test.input.size() > largest_reviewed_input) continue;
    const std::string text = test.input.text();
    if (problem.format) {
      // The validator that is written from a format takes only the clean form.
      const Validation read = validate_input(problem.format, {}, text);
      if (!read.violation && read.quirks.empty()) continue;
      throw UsageError(
          fmt::format("a judge would refuse the input of {}: {}\nMend it, or move it away.",
                      printable_line(test.name),
                      describe(read.violation ? *read.violation : read.quirks.front())));
    }
    const std::vector<Violation> quirks = tidy_text(text).quirks;
    if (quirks.empty()) continue;
    note = fmt::format("A strict input validator will refuse {}: {}.", printable_line(test.name),
                       describe(quirks.front()));
  }
  return note;
}

/// It goes out as an accepted submission, and a judge gives no language more time.
Note review_reference(const Problem& problem, const ProblemFiles& source,
                      const std::vector<TestCase>& cases, const Toolchain& toolchain) {
  if (!source.reference || problem.start_referee) return std::nullopt;
  Limits limits = problem.limits;
  if (problem.derive_time_limit) limits.time = source.settings.reference_time_limit;
  const JuryProgram reference(toolchain, *source.reference, "the reference", limits);
  for (const TestCase& test : cases) {
    const Run run = reference.run(test.input);
    if (exited_with(run, 0)) continue;
    return fmt::format("A judge will not accept {}: on {} it {}. Mend it, or raise the limit.",
                       reference.title(), printable_line(test.name), describe_ending(run, limits));
  }
  return std::nullopt;
}

}  // namespace

std::vector<std::string> review_for_export(const Problem& problem, const ProblemFiles& source,
                                           const std::vector<TestCase>& cases,
                                           const Toolchain& toolchain) {
  std::vector<std::string> notes;
  for (const Note& note :
       {review_inputs(problem, cases), review_reference(problem, source, cases, toolchain)}) {
    if (note) notes.push_back(*note);
  }
  return notes;
}

}  // namespace gauntlet
