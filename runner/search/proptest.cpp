#include "runner/search/proptest.hpp"

#include <algorithm>
#include <unordered_set>

#include <fmt/format.h>

#include "generator/property/arbitrary.hpp"
#include "runner/process/errors.hpp"
#include "runner/search/minimise.hpp"
#include "runner/search/oracle.hpp"

namespace gauntlet {
namespace {

constexpr int usual_inputs = 300;
constexpr int usual_cold_inputs = 50;
constexpr int most_shrink_runs = 1000;
constexpr std::chrono::seconds time_to_shrink{10};

/// The verdict that a breach earns: the way in which a run failed to answer, or a wrong answer.
Verdict verdict_of_breach(const Evidence& evidence) {
  const Verdict last = evidence.runs.back().verdict;
  return last == Verdict::accepted ? Verdict::wrong_answer : last;
}

bool same_breach(const Evidence& one, const Evidence& other) {
  const bool answered = gave_answer(verdict_of_breach(one));
  return answered ? gave_answer(verdict_of_breach(other))
                  : same_kind(one.runs.back(), other.runs.back());
}

/// From tiny to the largest, round after round, lingering on the sizes that are cheap to run.
Size size_of_case(int number) {
  constexpr int round = 50;
  const int step = number % round + 1;
  return std::max(step / 2,
                  largest_size * step * step * step * step / (round * round * round * round));
}

class PropertyTest {
 public:
  PropertyTest(const Problem& problem, const Contestant& contestant, WarmTrust& trust,
               const Property& property, const ProptestOptions& options)
      : problem_(problem),
        contestant_(contestant),
        trust_(trust),
        property_(property),
        options_(options),
        prober_(problem, contestant, trust) {}

  void run(SubmissionResult& result) {
    try {
      find_and_shrink();
    } catch (const Interrupted&) {
      if (!breach_) throw;
    }
    result.runs += applied_;
    result.properties.push_back(outcome());
    if (!breach_) return;
    if (cut_off_) {
      result.warnings.push_back(
          fmt::format("Shrinking for {} was cut off after {} s, so a smaller input may exist.",
                      property_.name, time_to_shrink.count()));
    }
    if (result.verdict == Verdict::accepted) result.verdict = verdict_of_breach(*breach_);
    const auto wrong =
        std::find_if(breach_->runs.begin(), breach_->runs.end(),
                     [](const auto& run) { return run.verdict != Verdict::accepted; });
    if (wrong == breach_->runs.end() || !result.counterexamples.empty()) return;
    Counterexample& found =
        result.counterexamples.emplace_back(counterexample_from(*wrong, Bytes{UINT64_MAX}));
    found.origin = property_.name;
    found.original_bytes = std::max(found.original_bytes, original_bytes_);
    found.shrink_runs = shrink_runs_;
  }

 private:
  using Clock = std::chrono::steady_clock;

  bool timed_out() const { return verdict_of_breach(*breach_) == Verdict::time_limit; }

  /// The first of RapidCheck's cases on which the property does not hold.
  std::optional<rc::Shrinkable<std::string>> find() {
    const rc::Gen<std::string> inputs = arbitrary_text(problem_.generator, "");
    std::optional<rc::Shrinkable<std::string>> latest;
    rc::Random random(options_.seed);
    int number = 0;
    const auto next = [&] {
      latest = inputs(random.split(), size_of_case(number++));
      return trial_of("", latest->value());
    };
    const auto judge = [this](Trial& trial, const Oracle&) {
      if (!holds(trial.test.input.text())) trial.verdict = verdict_of_breach(*breach_);
    };
    const int usual = property_.needs_cold_runs ? usual_cold_inputs : usual_inputs;
    run_search(
        {*source_from(next, 1), [&] { return evaluator_from(judge); }, no_oracle(), first_failure},
        {.runs = options_.runs.value_or(usual)});
    return breach_ ? latest : std::nullopt;
  }

  void shrink(const rc::Shrinkable<std::string>& failing) {
    struct Enough {};
    const auto deadline = Clock::now() + time_to_shrink;
    // After each gain RapidCheck asks for shrinks anew, and many have been tried by then.
    std::unordered_set<std::size_t> tried;
    try {
      rc::shrinkable::findLocalMin(failing, [&](const std::string& input) {
        cut_off_ = Clock::now() > deadline;
        if (cut_off_ || shrink_runs_ >= most_shrink_runs) throw Enough{};
        return tried.insert(std::hash<std::string>{}(input)).second && !holds(input);
      });
    } catch (const Enough&) {
      // The smallest breach so far stands.
    }
  }

  void find_and_shrink() {
    const auto failing = find();
    if (!failing) return;
    if (!timed_out()) return shrink(*failing);
    // Each candidate would take the whole time limit, which `minimise` knows how to avoid.
    const Counterexample small = minimise(problem_, contestant_, trust_, breach_->runs.back(),
                                          {.seed = options_.seed, .time = time_to_shrink});
    shrink_runs_ += small.shrink_runs;
    Judgement& run = breach_->runs.back();
    if (!small.truncated) run.test = solved_case(problem_, "", small.input);
    breach_->runs = {Judgement(run)};
  }

  bool holds(const std::string& input) {
    // While shrinking, a relation makes the same choices for every candidate.
    if (breach_) {
      ++shrink_runs_;
    } else {
      choices_ = seeds_.next();
    }
    Evidence evidence = examine(input, property_.needs_cold_runs);
    if (!breach_ && evidence.applies) ++applied_;
    if (!evidence.breach.empty() && !property_.needs_cold_runs) evidence = examine(input, true);
    if (evidence.breach.empty() || (breach_ && !same_breach(*breach_, evidence))) return true;
    if (!breach_) original_bytes_ = input.size();
    breach_ = std::move(evidence);
    return false;
  }

  Evidence examine(const std::string& input, bool cold) {
    Random random(choices_);
    return property_.examine(input, random, [&](const std::string& text) {
      return cold ? prober_.cold().judge(text) : prober_.judge({"", Content(text)}, turn_++);
    });
  }

  PropertyResult outcome() const {
    PropertyResult outcome{property_.name, property_.description, !breach_, applied_};
    if (!breach_) return outcome;
    outcome.message = breach_->breach;
    for (const Judgement& run : breach_->runs) {
      const Counterexample shown = counterexample_from(run);
      if (outcome.inputs != std::vector{shown.input}) outcome.inputs.push_back(shown.input);
      outcome.outputs.push_back(shown.actual);
    }
    return outcome;
  }

  const Problem& problem_;
  const Contestant& contestant_;
  WarmTrust& trust_;
  const Property& property_;
  const ProptestOptions& options_;
  Prober prober_;
  Random seeds_{options_.seed};
  std::uint64_t choices_ = 0;
  std::uint64_t turn_ = 0;
  int applied_ = 0;
  int shrink_runs_ = 0;
  std::uint64_t original_bytes_ = 0;
  bool cut_off_ = false;
  std::optional<Evidence> breach_;  ///< The smallest so far, from cold runs.
};

}  // namespace

void test_property(const Problem& problem, const Contestant& contestant, WarmTrust& trust,
                   const Property& property, const ProptestOptions& options,
                   SubmissionResult& result) {
  PropertyTest(problem, contestant, trust, property, options).run(result);
}

}  // namespace gauntlet
