#include "runner/load/own_reference.hpp"

#include <atomic>

#include <fmt/format.h>

#include "reference/text/text.hpp"
#include "runner/load/jury_program.hpp"
#include "runner/process/errors.hpp"
#include "runner/warm/launcher.hpp"

namespace gauntlet {
namespace {

/// Of the accepted submissions, one in C++ is likely to be the fastest.
std::optional<JurySubmission> trusted_solution(const ProblemFiles& files,
                                               const Toolchain& toolchain) {
  if (files.reference) return JurySubmission{.path = *files.reference};
  std::optional<JurySubmission> first;
  for (const JurySubmission& submission : files.submissions) {
    const std::filesystem::path& path = submission.path;
    if (!submission.accepted || !submission.unchecked.empty()) continue;
    if (path.extension() == ".cpp" || path.extension() == ".cc") return submission;
    if (!first && (is_directory(path) || toolchain.recognises(path))) first = submission;
  }
  return first;
}

std::string cold_answer(const JuryProgram& reference, std::string_view text) {
  const Content input{std::string(text)};
  const Run run = reference.run(input);
  if (exited_with(run, 0)) return run.output.text();
  const bool slow = run.ending == Ending::time_limit || run.ending == Ending::idle;
  reference.fail(run, shown_input(input) +
                          (slow ? "\nLower the bounds in input.format, or raise "
                                  "reference_time_limit in gauntlet.yaml."
                                : "\nMend the reference or, if this input is illegal, say so in "
                                  "input.format or an input validator."));
}

void require_passes(const JuryProgram& reference, const std::vector<TestCase>& samples,
                    const Problem& problem) {
  for (const TestCase& test : samples) {
    const Compared compared =
        check_output(problem, test, Content(cold_answer(reference, test.input.text())));
    if (compared.match != Match::differs) continue;
    throw JudgeError(fmt::format(
        "{} is wrong on {}: {}\nMend it, or name a right solution as 'reference' in gauntlet.yaml.",
        reference.title(), printable_line(test.name), compared.difference));
  }
}

}  // namespace

void add_reference(const ProblemFiles& files, const std::vector<TestCase>& samples,
                   const Toolchain& toolchain, Problem& problem) {
  const auto solution = trusted_solution(files, toolchain);
  if (!solution) return;
  Limits limits = jury_limits;
  limits.time = files.settings.reference_time_limit;
  const JuryProgram reference(toolchain, solution->path, "the reference", limits,
                              solution->language);
  const Lazy<bool> tried([reference, samples, problem] {
    require_passes(reference, samples, problem);
    return true;
  });
  const auto has_answered = std::make_shared<std::atomic<bool>>(false);
  problem.reference.solve = [reference, tried, has_answered,
                             warn = problem.warn](std::string_view input) {
    tried();
    std::string answer = cold_answer(reference, input);
    if (!has_answered->exchange(true) && answer.find_first_not_of(" \r\n") == std::string::npos) {
      warn(reference.title() + " printed nothing for its first input. Check that it should.");
    }
    return answer;
  };

  const Pool<Launcher> launchers([toolchain, reference] {
    return warm_launcher(toolchain, reference.program(), reference.limits());
  });
  const auto stays_cold = std::make_shared<std::atomic<bool>>(false);
  problem.solve_warm = [reference, launchers, stays_cold](std::string_view text) {
    if (*stays_cold) return cold_answer(reference, text);
    try {
      const Content input{std::string(text)};
      const Run run = launchers.lend([&](Launcher& launcher) { return launcher.run(input); });
      if (exited_with(run, 0)) return run.output.text();
    } catch (const CannotKeepWarm&) {
      // The cold run below gives the same answer, only later.
    }
    *stays_cold = true;
    return cold_answer(reference, text);
  };
}

}  // namespace gauntlet
