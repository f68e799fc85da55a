#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <string_view>

#include "runner/problem/lazy.hpp"
#include "runner/problem/promise.hpp"
#include "runner/warm/launcher.hpp"

namespace gauntlet {

/// What a generator, a validator or a checker may use.
inline constexpr Limits jury_limits{
    .time = std::chrono::seconds(60), .memory = mebibytes(2048), .output = mebibytes(256)};

/// A program that belongs to a problem. It is built when it is first needed, runs confined, and is
/// trusted, so that its failure is a JudgeError. Cheap to copy; may be used from any thread.
class JuryProgram {
 public:
  /// `role` names it in messages, as in "the reference".
  JuryProgram(const Toolchain& toolchain, const std::filesystem::path& source,
              std::string_view role, const Limits& limits = jury_limits);
  /// One that `build` makes, and that messages call `title`.
  JuryProgram(const Toolchain& toolchain, std::string title, const Limits& limits,
              const std::function<Build()>& build);

  /// Such as "the reference (slow.py)".
  const std::string& title() const { return title_; }
  const Limits& limits() const { return limits_; }
  const Program& program() const { return program_(); }
  /// The same program, built once for both. Its warm runs keep the first limits.
  JuryProgram with_limits(const Limits& limits) const;

  /// The command that runs it, with `extra` added.
  CommandLine command(const CommandLine& extra) const;
  Run run(const Content& input, const CommandLine& extra = {}) const;
  /// For one of many runs: warm, where that pays and gives the same.
  Run run_warm(const RunRequest& request) const;

  /// Says how `run` ended, what it wrote to standard error, and then `more`.
  std::string failure(const Run& run, std::string_view more) const;

 private:
  std::string title_;
  Limits limits_;
  Lazy<Program> program_;
  Pool<Box> boxes_;
  Pool<Launcher> warm_;
  Pool<Launcher> cold_;
};

inline bool exited_with(const Run& run, int status) {
  return run.ending == Ending::exited && run.code == status;
}

/// Whether a run ended in an uncaught exception, which Python, Java and Node report with status 1
/// like a rejection. A traceback that is only quoted from `judged` does not count.
bool ended_in_exception(const Run& run, const Content& judged);

/// Whether a run ended in a failed assertion of its own.
bool failed_an_assertion(const Run& run, const Content& judged);

/// The last line that a program said, which is where a traceback or an assertion gives its reason.
std::string last_words(const JuryProgram& program, const Run& run);

/// "The input was:" and its start, as a message may print it.
std::string shown_input(const Content& input);

/// Builds one of a package's own submissions, as `Toolchain::build` does.
Build build_submission(const Toolchain& toolchain, const JurySubmission& submission);

}  // namespace gauntlet
