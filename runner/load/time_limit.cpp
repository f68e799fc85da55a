#include "runner/load/time_limit.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "reference/text/text.hpp"
#include "runner/load/jury_program.hpp"
#include "runner/process/errors.hpp"
#include "runner/warm/launcher.hpp"

namespace gauntlet {
namespace {

[[noreturn]] void fail_to_derive(std::string_view reason) {
  throw JudgeError(fmt::format(
      "the package states no time limit, and none can be derived: {}\nGive --time-limit, or write "
      "time_limit in gauntlet.yaml.",
      reason));
}

/// Null, with `obstacle` set, for a submission that cannot be built here.
std::unique_ptr<Launcher> timing_launcher(const JurySubmission& submission, const Limits& limits,
                                          const Toolchain& toolchain, std::string& obstacle) {
  try {
    const Build build = build_submission(toolchain, submission);
    if (const auto* program = std::get_if<Program>(&build)) {
      return cold_launcher(toolchain.sandbox(), *program, limits);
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

std::chrono::milliseconds derived_time_limit(const ProblemFiles& files,
                                             const std::vector<TestCase>& cases, Limits limits,
                                             const Toolchain& toolchain) {
  limits.time = jury_limits.time;
  std::optional<std::chrono::microseconds> slowest;
  std::string obstacle = "no accepted submission can be run.";
  for (const JurySubmission& submission : files.submissions) {
    std::unique_ptr<Launcher> launcher;
    for (const TestCase& test : cases) {
      if (!submission.bounds_time_limit(test.name)) continue;
      if (!launcher) launcher = timing_launcher(submission, limits, toolchain, obstacle);
      if (!launcher) break;
      const Run run = launcher->run(test.input);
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
