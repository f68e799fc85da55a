#include "runner/diagnose/plain_causes.hpp"

#include <algorithm>
#include <string>
#include <vector>

#include <fmt/format.h>

#include "checker/range.hpp"
#include "checker/spelling.hpp"
#include "reference/text/text.hpp"

namespace gauntlet {
namespace {

/// No way of simulating so little, however wasteful, needs so long.
constexpr Bytes largest_trivial_input{100};
constexpr std::size_t most_trivial_steps = 1000;
constexpr std::chrono::seconds ample_time{1};

std::optional<Cause> bad_exit_status(const Problem& problem, const Judgement& failure) {
  const Run& run = failure.run;
  if (run.ending != Ending::exited || is_blank(run.output) ||
      check_output(problem, failure.test, run.output).match != Match::same) {
    return std::nullopt;
  }
  return Cause{
      "exit-status",
      fmt::format("The answer is right, but the program then exits with status {}. A judge "
                  "takes any status but 0 for a crash, so return 0 from main.",
                  run.code)};
}

std::optional<Cause> silence(const Judgement& failure, OtherRuns& others) {
  if (!is_blank(failure.run.output)) return std::nullopt;
  int unanswered = 0;
  for (const Judgement& other : others.runs()) {
    if (!is_blank(other.run.output)) return std::nullopt;
    unanswered += other.verdict == Verdict::wrong_answer ? 1 : 0;
  }
  if (unanswered == 0) return std::nullopt;
  return Cause{"no-output",
               "The program prints nothing on any input that was tried. The answer must go to "
               "standard output, not to a file or standard error, and a buffered writer must be "
               "flushed."};
}

/// How to make the problem accept such a difference, where its settings can.
std::string allowed_by(const Problem& problem, std::string_view option, std::string_view setting) {
  if (problem.output_validator || problem.reference.trace) return "";
  return fmt::format(" If the problem allows that, give `{}`, or put `{}` in its gauntlet.yaml.",
                     option, setting);
}

std::optional<Cause> other_decimals(const Problem& problem, const Judgement& failure) {
  const Attempt attempt = attempt_from(problem, failure);
  const std::vector<std::string_view> due = words_in(attempt.answer);
  const std::vector<std::string_view> given = words_in(attempt.output);
  if (!attempt.wrong || due == given || due.size() != given.size()) return std::nullopt;
  const auto [right, written] = std::mismatch(due.begin(), due.end(), given.begin());
  const auto agree_within = [&](double tolerance) {
    return std::equal(due.begin(), due.end(), given.begin(), [&](auto wanted, auto printed) {
      // A whole number that is nearly right is wrong.
      const double allowed = wanted.find('.') == std::string_view::npos ? 0 : tolerance;
      return compare_outputs(wanted, printed, {CompareMode::tokens, false, allowed, allowed})
                 .match == Match::same;
    });
  };
  if (phrase_from(*right).wording != "#" ||
      (right->find('.') == std::string_view::npos &&
       written->find_first_of(".e") == std::string_view::npos)) {
    return std::nullopt;
  }
  const bool has_tolerance =
      problem.comparison.absolute_tolerance || problem.comparison.relative_tolerance;
  for (const char* tolerance : {"1e-9", "1e-6", "1e-4", "1e-2"}) {
    if (!agree_within(std::stod(tolerance))) continue;
    return Cause{
        "number-format",
        fmt::format("The value is right but for its decimals: the program prints \"{}\", and "
                    "the judge wants {}\"{}\".{}",
                    printable_line(*written), has_tolerance ? "" : "exactly ",
                    printable_line(*right),
                    allowed_by(problem, fmt::format("--tolerance {}", tolerance),
                               fmt::format("tolerance: {}", tolerance)))};
  }
  return std::nullopt;
}

/// Only a simulation tells how much work an input is: elsewhere a short one may ask for a lot.
std::optional<Cause> endless_loop(const Problem& problem, const Limits& limits,
                                  const Judgement& failure) {
  if (!problem.reference.trace || failure.run.ending != Ending::time_limit ||
      limits.time < ample_time || failure.test.input.size() > largest_trivial_input) {
    return std::nullopt;
  }
  const std::string input = failure.test.input.text();
  if (problem.checker.validate(input).violation ||
      problem.reference.trace(input).frames.size() > most_trivial_steps) {
    return std::nullopt;
  }
  return Cause{"endless-loop",
               fmt::format("The program runs out of time on an input of only {} bytes, which takes "
                           "almost no work. Look for a loop that never ends, not for slow code.",
                           input.size())};
}

}  // namespace

std::optional<Cause> find_misspelling(const Problem& problem, const Judgement& failure,
                                      OtherRuns& others) {
  constexpr std::size_t runs_to_proofread = 32;
  const Attempt attempt = attempt_from(problem, failure);
  const std::optional<Slip> slip = find_slip(attempt);
  if (!slip || !is_habit(*slip, attempt, others.attempts(runs_to_proofread))) return std::nullopt;
  const auto& [right, written] = *slip;
  const bool only_case =
      compare_outputs(attempt.answer, attempt.output, {CompareMode::tokens, true}).match ==
      Match::same;
  return Cause{
      "misspelled-output",
      fmt::format("The answer is right but for its {}: the program prints \"{}\", and "
                  "the judge wants exactly \"{}\".{}",
                  equal_ignoring_case(right.text, written.text) ? "capitals" : "spelling",
                  printable_line(written.text), printable_line(right.text),
                  only_case ? allowed_by(problem, "--ignore-case", "ignore_case: true") : "")};
}

std::optional<Cause> find_plain_cause(const Problem& problem, const Limits& limits,
                                      const Judgement& failure, OtherRuns& others) {
  if (failure.verdict == Verdict::runtime_error) return bad_exit_status(problem, failure);
  if (failure.verdict == Verdict::time_limit) return endless_loop(problem, limits, failure);
  if (failure.verdict != Verdict::wrong_answer) return std::nullopt;
  if (auto cause = silence(failure, others)) return cause;
  return other_decimals(problem, failure);
}

}  // namespace gauntlet
