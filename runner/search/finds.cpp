#include "runner/search/finds.hpp"

#include <algorithm>
#include <cctype>
#include <exception>

#include <fmt/format.h>

#include "runner/process/errors.hpp"
#include "runner/process/interrupt.hpp"
#include "runner/search/minimise.hpp"
#include "runner/search/oracle.hpp"
#include "runner/search/saved.hpp"

namespace gauntlet {
namespace {

constexpr std::size_t most_kinds_kept = 24;
constexpr Bytes everything{UINT64_MAX};

/// The start of an output without its numbers.
std::string wording_of(const Content& output) {
  std::string wording = output.head(40);
  std::erase_if(wording, [](unsigned char letter) { return std::isalpha(letter) == 0; });
  return wording;
}

/// Failures that agree in all of this most likely share a cause, so only the first is shrunk.
std::string symptom_of(const Judgement& failure) {
  const bool answered = gave_answer(failure.verdict);
  return fmt::format("{} {} {} {} {}", code_of(failure.verdict), failure.run.code,
                     failure.test.name, answered ? wording_of(failure.test.answer) : "",
                     answered ? wording_of(failure.run.output) : "");
}

/// How the problem's checker fails on an output, if it does.
std::optional<std::string> checker_failure(const Problem& problem, const TestCase& test,
                                           const Content& output) {
  try {
    check_output(problem, test, output);
    return std::nullopt;
  } catch (const CheckerFailed& failure) {
    return failure.what();
  }
}

Solver within(std::chrono::nanoseconds patience, const Solver& solve) {
  if (!solve) return {};
  return [patience, solve](std::string_view input) {
    try {
      const Deadline deadline(patience);
      return solve(input);
    } catch (const Overdue& late) {
      throw ReferenceTooSlow(late.what());
    }
  };
}

void add_note(Counterexample& found, std::string_view note) {
  found.note += fmt::format("{}{}", found.note.empty() ? "" : " ", note);
}

}  // namespace

Problem blaming_outputs_for_checker_failures(Problem problem) {
  if (!problem.output_validator) return problem;
  problem.output_validator = [check = problem.output_validator](const TestCase& test,
                                                                const Content& output) {
    try {
      return check(test, output);
    } catch (const CheckerFailed& failure) {
      return Compared{Match::differs, failure.what()};
    }
  };
  return problem;
}

Finds::Finds(const Problem& problem, const Contestant& contestant, const SearchOptions& options,
             Reach& reach)
    : problem_(problem), contestant_(contestant), options_(options), reach_(reach) {}

void Finds::add(const Trial& failure) {
  const bool new_kind = std::none_of(finds_.begin(), finds_.end(), [&](const Find& find) {
    return same_kind(find.trial, failure);
  });
  if (finds_.size() >= most_kinds_kept && !new_kind) return;
  if (!symptoms_.insert(symptom_of(failure)).second) return;
  finds_.push_back({failure});
  Counterexample whole = counterexample_from(failure, everything);
  whole.answered = failure.answering != Answering::too_slow;
  if (save(whole) == Saving::written) finds_.back().stopgap = whole.saved_as;
}

std::vector<Counterexample> Finds::write_up(WarmTrust& trust) {
  std::vector<Counterexample> counterexamples;
  std::set<std::string> inputs;
  for (const Find& find : finds_) {
    Counterexample found = shrunk(find.trial, trust);
    found.index = find.trial.index;
    const bool is_smaller = found.input != find.trial.test.input.text();
    if (save(found) && is_smaller && !find.stopgap.empty()) remove_saved(find.stopgap);
    if (inputs.insert(found.input).second) counterexamples.push_back(std::move(found));
  }
  return counterexamples;
}

Counterexample Finds::shrunk(const Trial& failure, WarmTrust& trust) {
  Counterexample found = counterexample_from(failure, everything);
  found.answered = failure.answering != Answering::too_slow;
  std::optional<std::string> broken_checker;
  try {
    if (gave_answer(failure.verdict) && problem_.output_validator) {
      broken_checker = checker_failure(problem_, failure.test, failure.run.output);
    }
    if (options_.shrink) {
      Counterexample small = minimise(problem_for_shrinking(failure, broken_checker.has_value()),
                                      contestant_, trust, failure,
                                      {.seed = options_.seed,
                                       .runs = options_.shrink_runs,
                                       .time = options_.shrink_time / finds_.size(),
                                       .on_progress = options_.on_shrinking});
      small.answered = found.answered;
      // A generated input exists nowhere else, so it must be kept whole however large it is.
      found.note = small.note;
      if (!small.truncated) found = std::move(small);
    }
    if (!found.answered) answer_if_possible(found);
  } catch (const Interrupted&) {
    // The find stands as it is.
  } catch (const std::exception& error) {
    add_note(found, fmt::format("Not shrunk: {}", error.what()));
  }
  if (broken_checker) found.verdict = Verdict::judge_error;
  if (!found.answered) add_note(found, "The reference is too slow to answer this input.");
  return found;
}

Problem Finds::problem_for_shrinking(const Trial& failure, bool breaks_checker) {
  Problem problem = problem_;
  if (failure.answering == Answering::too_slow) {
    problem = without_answers(std::move(problem));
    problem.reference.solve = [this](std::string_view input) {
      Trial trial = trial_of("", std::string(input));
      reach_.answer({&trial, 1}, Certainty::hint);
      if (trial.answering == Answering::crashed) throw ReferenceCrashed(trial.trouble);
      return trial.test.answer.text();
    };
    return problem;
  }
  problem.reference.solve = within(2 * reach_.patience(), problem.reference.solve);
  problem.solve_warm = within(reach_.patience(), problem.solve_warm);
  if (breaks_checker) {
    problem.output_validator = [this](const TestCase& test, const Content& output) {
      const auto failed = checker_failure(problem_, test, output);
      return failed ? Compared{Match::differs, *failed} : Compared{};
    };
  }
  return problem;
}

void Finds::answer_if_possible(Counterexample& found) {
  found.expected.clear();
  if (found.input.size() == found.original_bytes) return;
  Trial trial = trial_of("", found.input);
  reach_.answer({&trial, 1}, Certainty::sure);
  found.answered = trial.answering == Answering::sure;
  found.expected = trial.test.answer.text();
}

std::optional<Saving> Finds::save(Counterexample& found) const {
  if (options_.keep_in.empty()) return std::nullopt;
  try {
    return save_counterexample(options_.keep_in, problem_, found);
  } catch (const JudgeError&) {
    return std::nullopt;
  }
}

}  // namespace gauntlet
