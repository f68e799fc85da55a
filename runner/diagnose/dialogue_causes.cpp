#include "runner/diagnose/dialogue_causes.hpp"

#include <algorithm>

#include "runner/diagnose/crash.hpp"
#include "runner/language/words.hpp"
#include "runner/problem/referee.hpp"

namespace gauntlet {
namespace {

/// That shows when it runs unbuffered. Where its runtime cannot be told to, it is likely whenever
/// the program is the one that should speak.
bool holds_output_back(const BuiltSubmission& built, const TestCase& test, const Refereed& stuck) {
  Program unbuffered = built.program;
  unbuffered.command.environment.emplace_back("PYTHONUNBUFFERED=1");
  try {
    const Refereed freer =
        built.problem.start_referee(unbuffered, built.contestant.limits)->conduct(test, true);
    if (freer.run.output.size() > stuck.run.output.size()) return true;
  } catch (const CheckerFailed&) {
    return true;  // The interactor got further than before.
  }
  const Host host = built.program.dialect().host;
  const std::vector<std::string_view> lines = lines_of(stuck.transcript);
  const bool is_its_turn =
      lines.empty() || !lines.back().starts_with('>') || !stuck.run.output.text().ends_with('\n');
  return is_its_turn && host != Host::python && host != Host::node;
}

Cause deadlock_cause(const BuiltSubmission& built, const TestCase& test, const Refereed& stuck) {
  if (holds_output_back(built, test, stuck)) {
    return {
        "not-flushed",
        "The program and the interactor each wait for the other. Did you flush? What is printed "
        "stays in a buffer until you do, so after each line use fflush(stdout), std::endl, "
        "flush=True or the writer's flush()."};
  }
  return {
      "deadlock",
      "The program and the interactor each wait for the other. The program reads something that "
      "has not been sent, or has not printed the whole line that the interactor expects."};
}

std::optional<Cause> cause_of(const BuiltSubmission& built, const TestCase& test) {
  const auto conduct = [&](const Program& program, const Limits& limits) {
    return built.problem.start_referee(program, limits)->conduct(test, true);
  };
  const Refereed again = conduct(built.program, built.contestant.limits);
  if (again.deadlocked) return deadlock_cause(built, test, again);
  if (!built.program.has_sanitizers()) {
    // What a program does once it has been rejected is no cause.
    return again.ruling ? std::nullopt : read_crash(built.program, again.run);
  }
  if (again.run.ending == Ending::time_limit) return std::nullopt;
  const Build checked = built.toolchain.with_sanitizers(built.program);
  const auto* program = std::get_if<Program>(&checked);
  if (program == nullptr) return std::nullopt;
  return read_crash(*program, conduct(*program, with_sanitizer_room(built.contestant.limits)).run);
}

}  // namespace

void diagnose_dialogues(const BuiltSubmission& built, SubmissionResult& result) {
  for (Counterexample& found : result.counterexamples) {
    if (found.truncated) continue;
    const std::optional<Cause> cause =
        cause_of(built, {found.origin, Content(found.input), Content(found.expected)});
    if (!cause) continue;
    found.cause = cause->id;
    if (std::ranges::count(result.causes, cause->id, &Cause::id) == 0)
      result.causes.push_back(*cause);
  }
}

}  // namespace gauntlet
