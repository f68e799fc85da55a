#include "runner/load/time_limit.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "reference/text/text.hpp"
#include "runner/load/jury_program.hpp"
#include "runner/problem/referee.hpp"
#include "runner/warm/launcher.hpp"

namespace gauntlet {
namespace {

[[noreturn]] void fail_to_derive(std::string_view reason) {
  throw JudgeError(fmt::format(
      "the package states no time limit, and none can be derived: {}\nGive --time-limit, or write "
      "time_limit in gauntlet.yaml.",
      reason));
}

using Timer = std::function<Run(const TestCase&)>;

/// Empty, with `obstacle` set, for a submission that cannot be built here.
Timer timer_for(const JurySubmission& submission, const Problem& problem, const Limits& limits,
                const Toolchain& toolchain, std::string& obstacle) {
  try {
    const Build build = build_submission(toolchain, submission);
    const auto* program = std::get_if<Program>(&build);
    if (program && problem.start_referee) {
      const std::shared_ptr<Referee> referee = problem.start_referee(*program, limits);
      return [referee](const TestCase& test) {
        const Refereed outcome = referee->conduct(test, false);
        return outcome.ruling ? Run{.usage = outcome.run.usage} : outcome.run;
      };
    }
    if (program) {
      const std::shared_ptr<Launcher> launcher =
          cold_launcher(toolchain.sandbox(), *program, limits);
      return [launcher](const TestCase& test) { return launcher->run(request_for(test)); };
    }
    obstacle = printable_line(submission.name) + " does not compile.";
  } catch (const UsageError& unknown_language) {
    obstacle = unknown_language.what();
  } catch (const JudgeError& missing_compiler) {
    obstacle = missing_compiler.what();
  }
  return nullptr;
}

}  // namespace

std::chrono::milliseconds derived_time_limit(const ProblemFiles& files, const Problem& problem,
                                             const Toolchain& toolchain) {
  const std::vector<TestCase> cases = problem.load_cases();
  Limits limits = problem.limits;
  limits.time = jury_limits.time;
  std::optional<std::chrono::microseconds> slowest;
  std::string obstacle = "no accepted submission can be run.";
  for (const JurySubmission& submission : files.submissions) {
    Timer timer;
    for (const TestCase& test : cases) {
      if (!submission.bounds_time_limit(test.name)) continue;
      if (!timer) timer = timer_for(submission, problem, limits, toolchain, obstacle);
      if (!timer) break;
      const Run run = timer(test);
      if (run.ending == Ending::time_limit || run.ending == Ending::idle) {
        fail_to_derive(fmt::format("on {}, {} {}.", printable_line(test.name),
                                   printable_line(submission.name), describe_ending(run, limits)));
      }
      slowest = std::max(slowest.value_or(run.usage.cpu), run.usage.cpu);
    }
  }
  if (!slowest) fail_to_derive(obstacle);
  return files.metadata.time_rule.limit_for(*slowest);
}

}  // namespace gauntlet
