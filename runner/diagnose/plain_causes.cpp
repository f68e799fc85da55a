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

constexpr Bytes largest_to_recount = kibibytes(256);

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

std::optional<Cause> silence(const Judgement& failure, Survey& others) {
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

/// "2.5" for "2.50" and "2" for "2.0". Any other word stays as it is.
std::string_view without_idle_zeros(std::string_view word) {
  if (std::count(word.begin(), word.end(), '.') != 1 || word.ends_with('.') ||
      phrase_from(word).wording != "#") {
    return word;
  }
  word = word.substr(0, word.find_last_not_of('0') + 1);
  if (word.ends_with('.')) word.remove_suffix(1);
  return word;
}

std::optional<Cause> other_decimals(const Judgement& failure) {
  if (std::max(failure.run.output.size(), failure.test.answer.size()) > largest_to_recount) {
    return std::nullopt;
  }
  const std::string answer = failure.test.answer.text();
  const std::string output = failure.run.output.text();
  const std::vector<std::string_view> due = words_in(answer);
  const std::vector<std::string_view> given = words_in(output);
  const auto same_value = [](std::string_view one, std::string_view other) {
    return without_idle_zeros(one) == without_idle_zeros(other);
  };
  if (due == given || !std::equal(due.begin(), due.end(), given.begin(), given.end(), same_value)) {
    return std::nullopt;
  }
  const auto [right, written] = std::mismatch(due.begin(), due.end(), given.begin());
  return Cause{
      "number-format",
      fmt::format("The value is right but for its decimals: the program prints \"{}\", and "
                  "the judge wants exactly \"{}\".",
                  printable_line(*written), printable_line(*right))};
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
                                      Survey& others) {
  constexpr std::size_t runs_to_proofread = 32;
  const Attempt attempt = attempt_from(problem, failure);
  const std::optional<Slip> slip = find_slip(attempt);
  if (!slip || !is_habit(*slip, attempt, others.attempts(runs_to_proofread))) return std::nullopt;
  const auto& [right, written] = *slip;
  return Cause{"misspelled-output",
               fmt::format("The answer is right but for its {}: the program prints \"{}\", and "
                           "the judge wants exactly \"{}\".",
                           equal_ignoring_case(right.text, written.text) ? "capitals" : "spelling",
                           printable_line(written.text), printable_line(right.text))};
}

std::optional<Cause> find_plain_cause(const Problem& problem, const Limits& limits,
                                      const Judgement& failure, Survey& others) {
  if (failure.verdict == Verdict::runtime_error) return bad_exit_status(problem, failure);
  if (failure.verdict == Verdict::time_limit) return endless_loop(problem, limits, failure);
  if (failure.verdict != Verdict::wrong_answer) return std::nullopt;
  if (auto cause = silence(failure, others)) return cause;
  return other_decimals(failure);
}

}  // namespace gauntlet
