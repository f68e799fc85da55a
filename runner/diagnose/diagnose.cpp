#include "runner/diagnose/diagnose.hpp"

#include <algorithm>
#include <chrono>
#include <utility>

#include <fmt/format.h>

#include "checker/extra_output.hpp"
#include "reference/text/text.hpp"
#include "runner/diagnose/crash.hpp"
#include "runner/diagnose/dialogue_causes.hpp"
#include "runner/diagnose/file_input.hpp"
#include "runner/diagnose/known_mistakes.hpp"
#include "runner/diagnose/other_runs.hpp"
#include "runner/diagnose/plain_causes.hpp"
#include "runner/process/errors.hpp"
#include "runner/search/minimise.hpp"
#include "runner/search/oracle.hpp"

namespace gauntlet {
namespace {

constexpr int most_reruns = 4;
constexpr std::chrono::milliseconds rerun_time{300};
constexpr std::chrono::milliseconds start_up_time{400};

constexpr int most_runs_behind_output = 400;
constexpr int most_failures_behind_output = 30;
constexpr std::chrono::seconds time_behind_output{6};
constexpr std::chrono::seconds time_to_shrink_behind_output{3};

/// A counterexample with the runs that explaining it starts from.
struct Failure {
  std::size_t index = 0;          ///< Among the result's counterexamples.
  Judgement judgement;            ///< Whole, where the counterexample holds only excerpts.
  std::optional<Cause> unstable;  ///< Set when two runs on it differed.
};

bool ran_into_a_limit(Verdict verdict) {
  return verdict == Verdict::time_limit || verdict == Verdict::output_limit;
}

std::string outcome_of(const Judgement& judgement) {
  if (!gave_answer(judgement.verdict)) return judgement.detail;
  std::string output = judgement.run.output.head(100);
  output.erase(output.find_last_not_of(" \r\n") + 1);
  return fmt::format("printed \"{}\"", printable_line(output, 40));
}

Cause instability(const std::string& one, const std::string& other) {
  const std::string outcomes = one == other ? "" : fmt::format(": one {}, another {}", one, other);
  return {"unstable",
          fmt::format("Runs on the same input differ{}. Look for a variable that is never set, an "
                      "index out of range, the order of a hash table, or randomness.",
                      outcomes)};
}

/// Whether a run did what a counterexample records, as far as that was kept.
bool repeats(const Counterexample& found, const Judgement& again) {
  if (!gave_answer(found.verdict)) return again.verdict == found.verdict;
  return gave_answer(again.verdict) && counterexample_from(again).actual == found.actual;
}

/// The program under a short time limit, which still lets an interpreter or a JVM start.
Contestant for_probes(const BuiltSubmission& built) {
  Contestant hurried = in_a_hurry(built.contestant);
  if (built.program.starts_slowly()) {
    hurried.limits.time =
        std::clamp(start_up_time, hurried.limits.time, built.contestant.limits.time);
  }
  return hurried;
}

/// The explaining of one submission's failures.
class Explainer {
 public:
  Explainer(const BuiltSubmission& built, std::uint64_t seed, SubmissionResult& result)
      : built_(built),
        problem_(built.problem),
        seed_(seed),
        result_(result),
        hurried_(for_probes(built)),
        judge_(problem_, built.contestant),
        others_(problem_, hurried_, seed) {}

  void run() {
    MistakeMatcher matcher(problem_, hurried_, seed_);
    std::vector<Failure> open;
    for (std::size_t index = 0; index < result_.counterexamples.size(); ++index) {
      std::optional<Failure> one = reproduce(index);
      if (!one || give_cause(*one, find_unread_input(built_.program, one->judgement, others_)))
        continue;
      if (!name_mistake(*one, matcher)) open.push_back(std::move(*one));
    }
    if (const AnswerPart* part = answer_part_in(open)) return look_behind_output(*part, open);
    for (const Failure& one : open) name_general_cause(one);
  }

 private:
  std::optional<TestCase> case_of(const Counterexample& found) const {
    if (!found.truncated)
      return TestCase{found.origin, Content(found.input), Content(found.expected)};
    for (TestCase& test : problem_.load_cases ? problem_.load_cases() : std::vector<TestCase>()) {
      if (test.name == found.origin) return std::move(test);
    }
    return std::nullopt;
  }

  std::optional<Failure> reproduce(std::size_t index) {
    const Counterexample& found = result_.counterexamples[index];
    const std::optional<TestCase> test = case_of(found);
    if (!test) return std::nullopt;
    if (ran_into_a_limit(found.verdict)) {
      // The verdict is known. This run only shows whether the input is read.
      Judgement glimpse = Judge(problem_, hurried_).judge_once(*test);
      glimpse.verdict = found.verdict;
      return Failure{index, std::move(glimpse)};
    }
    Failure one{index};
    std::chrono::microseconds spent{};
    for (int rerun = 0; rerun < most_reruns && spent < rerun_time && !one.unstable; ++rerun) {
      one.judgement = judge_.judge_once(*test);
      spent += one.judgement.run.usage.cpu;
      // A busy machine, or memory close to the limit, can change a verdict on any program.
      const bool by_load = one.judgement.verdict == Verdict::time_limit ||
                           one.judgement.verdict == Verdict::memory_limit ||
                           found.verdict == Verdict::memory_limit;
      if (by_load || repeats(found, one.judgement)) continue;
      const Judgement before{found.verdict, found.detail, {}, {.output = Content(found.actual)}};
      one.unstable = instability(outcome_of(before), outcome_of(one.judgement));
    }
    return one;
  }

  bool name_mistake(const Failure& one, MistakeMatcher& matcher) {
    const Judgement& failure = one.judgement;
    if (problem_.checker.mistakes.empty() || failure.verdict == Verdict::accepted ||
        problem_.checker.validate(failure.test.input.text()).violation) {
      return false;
    }
    const Mistake* mistake = matcher.identify(failure);
    if (mistake == nullptr) return false;
    give_cause(one, Cause{mistake->id, fmt::format("{} {}", mistake->message, mistake->rule)});
    if (!gave_answer(failure.verdict)) name_crash(one);
    return true;
  }

  void name_general_cause(const Failure& one) {
    if (!give_cause(one, one.unstable) &&
        give_cause(one, find_misspelling(problem_, one.judgement, others_)))
      return;
    name_crash_or_plain_cause(problem_, one);
  }

  void name_crash_or_plain_cause(const Problem& problem, const Failure& one) {
    name_crash(one);
    if (!result_.counterexamples[one.index].cause.empty()) return;
    give_cause(one, find_plain_cause(problem, built_.contestant.limits, one.judgement, others_));
  }

  /// A wrong answer may come from a fault too: one that only the sanitizers see, or an exception
  /// that ended just one thread.
  void name_crash(const Failure& one) {
    const Verdict verdict = result_.counterexamples[one.index].verdict;
    if (ran_into_a_limit(verdict)) return name_overrun(one);
    if (verdict == Verdict::presentation_error ||
        give_cause(one, find_large_array(built_, one.judgement)))
      return;
    if (gave_answer(verdict) && !built_.program.has_sanitizers() &&
        !read_crash(built_.program, one.judgement.run)) {
      return;
    }
    give_cause(one, find_crash(built_, one.judgement.test.input));
  }

  /// A write past an array may undo a loop's counter or jam a lock. Other undefined behaviour is
  /// common in programs that are merely slow, so it explains no hang.
  void name_overrun(const Failure& one) {
    if (!built_.program.has_sanitizers()) return;
    const std::optional<Cause> fault = find_crash(
        {problem_, built_.toolchain, built_.program, hurried_}, one.judgement.test.input);
    if (!fault || (mentions(fault->message, "undefined behaviour") &&
                   !mentions(fault->message, "out of bounds")))
      return;
    give_cause(one, fault);
    if (one.judgement.run.ending != Ending::idle) return;
    const std::string& detail = result_.counterexamples[one.index].detail =
        "hung after a fault of memory";
    for (CaseResult& test : result_.cases) {
      if (test.verdict == Verdict::time_limit && test.name == one.judgement.test.name)
        test.detail = detail;
    }
  }

  /// A counterexample keeps the first cause that it is given. False if this is none.
  bool give_cause(const Failure& one, const std::optional<Cause>& cause) {
    std::string& id = result_.counterexamples[one.index].cause;
    if (cause && id.empty()) id = cause->id;
    if (cause) add_cause(*cause);
    return cause.has_value();
  }

  void add_cause(Cause cause) {
    const auto same = [&](const Cause& known) {
      return known.id == cause.id && known.line == cause.line;
    };
    if (std::ranges::none_of(result_.causes, same)) result_.causes.push_back(std::move(cause));
  }

  /// A crash may have come before the debug output, so it calls for a look at other runs too.
  const AnswerPart* answer_part_in(const std::vector<Failure>& open) {
    std::vector<Attempt> attempts;
    for (const Failure& one : open) {
      attempts.push_back(attempt_from(problem_, one.judgement));
      const bool crashed = one.judgement.verdict == Verdict::runtime_error;
      if (!crashed && !says_too_much(attempts.back())) attempts.pop_back();
    }
    if (attempts.empty()) return nullptr;
    for (Attempt& other : others_.attempts()) attempts.push_back(std::move(other));
    return find_answer_part(attempts, problem_.checker);
  }

  void look_behind_output(const AnswerPart& part, std::vector<Failure>& open) {
    Problem lenient = problem_;
    lenient.output_validator = [&](const TestCase& test, const Content& output) {
      return check_output(problem_, test, Content(part.pick(test.answer.text(), output.text())));
    };
    const std::size_t place = result_.causes.size();
    add_cause({"debug-output",
               "The program prints more than the answer. Remove the extra output, or send it to "
               "standard error, which a judge ignores."});

    std::vector<Failure> failing;
    for (Failure& one : open) {
      Judgement& failure = one.judgement;
      if (gave_answer(failure.verdict)) {
        if (is_blank(failure.test.answer)) continue;
        failure = assess(lenient, built_.contestant.limits, failure.test, failure.run);
        one.unstable.reset();  // The extra output alone may vary, as a timing does.
      }
      if (failure.verdict == Verdict::accepted) {
        result_.counterexamples[one.index].cause = result_.causes[place].id;
      } else {
        failing.push_back(std::move(one));
      }
    }
    const int runs = search_again(lenient, part, failing);
    result_.causes[place].message +=
        failing.empty()
            ? fmt::format(" Judged by {} alone, it passed {} more inputs.", part.keeps, runs)
            : fmt::format(" Judged by {} alone, it still fails.", part.keeps);

    MistakeMatcher matcher(lenient, hurried_, seed_);
    for (const Failure& one : failing) {
      if (!name_mistake(one, matcher)) name_crash_or_plain_cause(lenient, one);
    }
  }

  /// Adds a shrunk counterexample for each verdict that `failing` lacks. Returns the inputs tried.
  int search_again(const Problem& lenient, const AnswerPart& part, std::vector<Failure>& failing) {
    WarmTrust trust;  // Not reported: losing it costs only speed, and failures are judged cold.
    int runs = 0;
    int failures = 0;
    const auto keep_new_kinds = [&](const Trial& judgement) {
      if (is_blank(judgement.test.answer)) return Progression::go_on;
      ++runs;
      if (!judgement.failed()) return Progression::go_on;
      const auto alike = [&](const Failure& known) {
        return known.judgement.verdict == judgement.verdict;
      };
      if (++failures == most_failures_behind_output) return Progression::stop;
      if (std::any_of(failing.begin(), failing.end(), alike)) return Progression::go_on;
      Counterexample found = minimise(lenient, built_.contestant, trust, judgement,
                                      {.seed = seed_, .time = time_to_shrink_behind_output});
      found.index = runs - 1;
      found.note = fmt::format("Found by judging only {}.{}{}", part.keeps,
                               found.note.empty() ? "" : " ", found.note);
      const bool shrunk = !found.truncated && found.input != judgement.test.input.text();
      failing.push_back({result_.counterexamples.size(),
                         shrunk ? Judge(lenient, built_.contestant).judge(*case_of(found))
                                : Judgement(judgement)});
      result_.counterexamples.push_back(std::move(found));
      return Progression::go_on;
    };
    run_search(
        {*source_from(further_cases(problem_, seed_), 1),
         probers_of(lenient, built_.contestant, trust), reference_oracle(problem_), keep_new_kinds},
        {most_runs_behind_output, time_behind_output});
    return runs;
  }

  const BuiltSubmission& built_;
  const Problem& problem_;
  std::uint64_t seed_;
  SubmissionResult& result_;
  Contestant hurried_;
  Judge judge_;
  OtherRuns others_;
};

}  // namespace

void diagnose(const BuiltSubmission& built, std::uint64_t seed, SubmissionResult& result) {
  try {
    if (built.problem.start_referee) {
      diagnose_dialogues(built, result);
    } else {
      Explainer(built, seed, result).run();
    }
    result.explained = true;
  } catch (const Interrupted&) {
    // The causes named so far still stand.
  }
  restore_playbacks(built.problem, result);
}

}  // namespace gauntlet
