#include "runner/diagnose/diagnose.hpp"

#include <algorithm>
#include <chrono>
#include <utility>

#include <fmt/format.h>

#include "reference/text/text.hpp"
#include "runner/diagnose/crash.hpp"
#include "runner/diagnose/extra_output.hpp"
#include "runner/diagnose/file_input.hpp"
#include "runner/diagnose/lineup.hpp"
#include "runner/diagnose/phrase.hpp"
#include "runner/diagnose/plain_causes.hpp"
#include "runner/diagnose/spelling.hpp"
#include "runner/diagnose/survey.hpp"
#include "runner/process/errors.hpp"
#include "runner/search/minimise.hpp"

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
struct Exhibit {
  std::size_t index = 0;          ///< Among the result's counterexamples.
  Judgement failure;              ///< Whole, where the counterexample holds only excerpts.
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
  if (built.program.family != Family::gcc) {
    hurried.limits.time =
        std::clamp(start_up_time, hurried.limits.time, built.contestant.limits.time);
  }
  return hurried;
}

/// The explaining of one submission's failures.
class Inquiry {
 public:
  Inquiry(const BuiltSubmission& built, std::uint64_t seed, SubmissionResult& result)
      : built_(built),
        problem_(built.problem),
        seed_(seed),
        result_(result),
        hurried_(for_probes(built)),
        judge_(problem_, built.contestant),
        survey_(problem_, hurried_, seed) {}

  void run() {
    Lineup lineup(problem_, hurried_, seed_);
    std::vector<Exhibit> open;
    for (std::size_t index = 0; index < result_.counterexamples.size(); ++index) {
      std::optional<Exhibit> exhibit = reproduce(index);
      if (!exhibit) continue;
      if (auto cause = find_unread_input(built_.program, exhibit->failure, survey_)) {
        blame(*exhibit, std::move(*cause));
      } else if (!name_mistake(*exhibit, lineup)) {
        open.push_back(std::move(*exhibit));
      }
    }
    if (const Sieve* sieve = sieve_for(open)) {
      look_behind_output(*sieve, std::move(open));
      return;
    }
    for (const Exhibit& exhibit : open) name_general_cause(exhibit);
  }

 private:
  std::optional<TestCase> case_of(const Counterexample& found) const {
    if (!found.truncated) {
      return TestCase{found.origin, Content(found.input), Content(found.expected)};
    }
    for (TestCase& test : problem_.load_cases ? problem_.load_cases() : std::vector<TestCase>()) {
      if (test.name == found.origin) return std::move(test);
    }
    return std::nullopt;
  }

  std::optional<Exhibit> reproduce(std::size_t index) {
    const Counterexample& found = result_.counterexamples[index];
    const std::optional<TestCase> test = case_of(found);
    if (!test) return std::nullopt;
    if (ran_into_a_limit(found.verdict)) {
      // The verdict is known. This run only shows whether the input is read.
      Judgement glimpse = Judge(problem_, hurried_).judge_once(*test);
      glimpse.verdict = found.verdict;
      return Exhibit{index, std::move(glimpse)};
    }
    Exhibit exhibit{index};
    std::chrono::microseconds spent{};
    for (int rerun = 0; rerun < most_reruns && spent < rerun_time && !exhibit.unstable; ++rerun) {
      exhibit.failure = judge_.judge_once(*test);
      spent += exhibit.failure.run.usage.cpu;
      // A busy machine, or memory close to the limit, can change a verdict on any program.
      const bool by_load = exhibit.failure.verdict == Verdict::time_limit ||
                           exhibit.failure.verdict == Verdict::memory_limit ||
                           found.verdict == Verdict::memory_limit;
      if (by_load || repeats(found, exhibit.failure)) continue;
      const Judgement before{found.verdict, found.detail, {}, {.output = Content(found.actual)}};
      exhibit.unstable = instability(outcome_of(before), outcome_of(exhibit.failure));
    }
    return exhibit;
  }

  bool name_mistake(const Exhibit& exhibit, Lineup& lineup) {
    const Judgement& failure = exhibit.failure;
    if (problem_.checker.mistakes.empty() || failure.verdict == Verdict::accepted ||
        problem_.checker.validate(failure.test.input.text()).violation) {
      return false;
    }
    const Mistake* mistake = lineup.identify(failure);
    if (mistake == nullptr) return false;
    blame(exhibit, {mistake->id, fmt::format("{} {}", mistake->message, mistake->rule)});
    if (!gave_answer(failure.verdict)) name_crash(exhibit);
    return true;
  }

  void name_general_cause(const Exhibit& exhibit) {
    if (exhibit.unstable) {
      blame(exhibit, *exhibit.unstable);
    } else if (auto cause = find_misspelling(exhibit.failure, survey_)) {
      blame(exhibit, std::move(*cause));
      return;
    }
    name_crash(exhibit);
    name_plain_cause(problem_, exhibit);
  }

  void name_plain_cause(const Problem& problem, const Exhibit& exhibit) {
    if (!result_.counterexamples[exhibit.index].cause.empty()) return;
    if (auto cause =
            find_plain_cause(problem, built_.contestant.limits, exhibit.failure, survey_)) {
      blame(exhibit, std::move(*cause));
    }
  }

  /// A wrong answer may come from a fault too: one that only the sanitizers see, or an exception
  /// that ended just one thread.
  void name_crash(const Exhibit& exhibit) {
    const Verdict verdict = result_.counterexamples[exhibit.index].verdict;
    if (ran_into_a_limit(verdict) || verdict == Verdict::presentation_error) return;
    if (gave_answer(verdict) && built_.program.family != Family::gcc &&
        !read_crash(built_.program, exhibit.failure.run)) {
      return;
    }
    if (auto cause = find_crash(built_, exhibit.failure.test.input)) {
      blame(exhibit, std::move(*cause));
    }
  }

  /// A counterexample keeps the first cause that it is given.
  void blame(const Exhibit& exhibit, Cause cause) {
    std::string& id = result_.counterexamples[exhibit.index].cause;
    if (id.empty()) id = cause.id;
    add_cause(std::move(cause));
  }

  void add_cause(Cause cause) {
    const auto same = [&](const Cause& known) {
      return known.id == cause.id && known.line == cause.line;
    };
    if (std::none_of(result_.causes.begin(), result_.causes.end(), same)) {
      result_.causes.push_back(std::move(cause));
    }
  }

  /// A crash may have come before the debug output, so it calls for a look at other runs too.
  const Sieve* sieve_for(const std::vector<Exhibit>& open) {
    std::vector<Judgement> runs;
    for (const Exhibit& exhibit : open) {
      const Judgement& failure = exhibit.failure;
      if (says_too_much(failure) || failure.verdict == Verdict::runtime_error) {
        runs.push_back(failure);
      }
    }
    if (runs.empty()) return nullptr;
    const std::span<const Judgement> others = survey_.runs();
    runs.insert(runs.end(), others.begin(), others.end());
    return find_sieve(problem_, runs);
  }

  void look_behind_output(const Sieve& sieve, std::vector<Exhibit> open) {
    const Problem sifting = with_sieve(problem_, sieve);
    const std::size_t place = result_.causes.size();
    add_cause({"debug-output",
               "The program prints more than the answer. Remove the extra output, or send it to "
               "standard error, which a judge ignores."});

    std::vector<Exhibit> failing;
    for (Exhibit& exhibit : open) {
      Judgement& failure = exhibit.failure;
      if (gave_answer(failure.verdict)) {
        if (is_blank(failure.test.answer)) continue;
        failure = assess(sifting, built_.contestant.limits, failure.test, failure.run);
        exhibit.unstable.reset();  // The extra output alone may vary, as a timing does.
      }
      if (failure.verdict == Verdict::accepted) {
        result_.counterexamples[exhibit.index].cause = result_.causes[place].id;
      } else {
        failing.push_back(std::move(exhibit));
      }
    }
    const int runs = search_again(sifting, sieve, failing);
    result_.causes[place].message +=
        failing.empty()
            ? fmt::format(" Judged by {} alone, it passed {} more inputs.", sieve.keeps, runs)
            : fmt::format(" Judged by {} alone, it still fails.", sieve.keeps);

    Lineup lineup(sifting, hurried_, seed_);
    for (const Exhibit& exhibit : failing) {
      if (name_mistake(exhibit, lineup)) continue;
      name_crash(exhibit);
      name_plain_cause(sifting, exhibit);
    }
  }

  /// Adds a shrunk counterexample for each verdict that `failing` lacks. Returns the inputs tried.
  int search_again(const Problem& sifting, const Sieve& sieve, std::vector<Exhibit>& failing) {
    WarmTrust trust;  // Not reported: losing it costs only speed, and failures are judged cold.
    Prober prober(sifting, built_.contestant, trust);
    const CaseStream cases = further_cases(problem_, seed_);
    int runs = 0;
    int failures = 0;
    const auto deadline = std::chrono::steady_clock::now() + time_behind_output;
    while (runs < most_runs_behind_output && failures < most_failures_behind_output &&
           std::chrono::steady_clock::now() < deadline) {
      const std::optional<TestCase> test = cases();
      if (!test) break;
      if (is_blank(test->answer)) continue;
      const Judgement judgement =
          sifting.reference.solve ? prober.judge(*test, runs) : prober.cold().judge(*test);
      ++runs;
      if (judgement.verdict == Verdict::accepted) continue;
      const auto alike = [&](const Exhibit& known) {
        return known.failure.verdict == judgement.verdict;
      };
      ++failures;
      if (std::any_of(failing.begin(), failing.end(), alike)) continue;
      Counterexample found = minimise(sifting, built_.contestant, trust, judgement,
                                      {.seed = seed_, .time = time_to_shrink_behind_output});
      found.index = runs - 1;
      found.note = fmt::format("Found by judging only {}.{}{}", sieve.keeps,
                               found.note.empty() ? "" : " ", found.note);
      const bool shrunk = !found.truncated && found.input != test->input.text();
      failing.push_back({result_.counterexamples.size(),
                         shrunk ? prober.cold().judge(*case_of(found)) : judgement});
      result_.counterexamples.push_back(std::move(found));
    }
    return runs;
  }

  const BuiltSubmission& built_;
  const Problem& problem_;
  std::uint64_t seed_;
  SubmissionResult& result_;
  Contestant hurried_;
  Judge judge_;
  Survey survey_;
};

}  // namespace

void diagnose(const BuiltSubmission& built, std::uint64_t seed, SubmissionResult& result) {
  try {
    Inquiry(built, seed, result).run();
    result.explained = true;
  } catch (const Interrupted&) {
    // The causes named so far still stand.
  }
  restore_playbacks(built.problem, result);
}

}  // namespace gauntlet
