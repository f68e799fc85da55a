#include "runner/search/minimise.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "runner/process/errors.hpp"
#include "runner/process/interrupt.hpp"
#include "runner/search/text_guide.hpp"

namespace gauntlet {
namespace {

constexpr Bytes largest_to_shrink = mebibytes(20);
constexpr int repeats_to_confirm = 3;
/// How often the time limit is waited out for a program that is slow.
constexpr int most_timeouts = 8;

std::optional<std::string> reason_not_to_shrink(const Problem& problem, const TestCase& test) {
  if (!problem.reference.solve) return "the problem has no reference to answer a smaller input";
  if (test.input.size() > largest_to_shrink) {
    return fmt::format("it is larger than {}", describe(largest_to_shrink));
  }
  return std::nullopt;
}

/// The shrinking of one failure. `best` is always a cold run under the real limits.
class Minimiser {
 public:
  Minimiser(const Problem& problem, const Contestant& contestant, WarmTrust& trust,
            const Judgement& failure, const MinimiseOptions& options)
      : problem_(problem),
        contestant_(contestant),
        options_(options),
        prober_(problem, contestant, trust),
        best_(failure),
        deadline_(std::chrono::steady_clock::now() + options.time) {}

  Counterexample run() {
    try {
      if (best_.verdict == Verdict::time_limit) {
        shrink_timeout();
      } else {
        shrink_failure();
      }
    } catch (const Interrupted&) {
      note_ = "Shrinking was interrupted, so a smaller input may exist.";
    } catch (const JudgeError& error) {
      note_ = fmt::format("Shrinking ended early, so a smaller input may exist: {}", error.what());
    } catch (const IllegalInput& misfit) {
      note_ = fmt::format("Not shrunk: it does not fit input.format ({}).", misfit.what());
    }
    Counterexample found = counterexample_from(best_, largest_to_shrink);
    found.shrink_runs = runs_;
    if (is_unchecked_) {
      add_to_note(
          "It was cut down with no input.format and no validator, so check that it is legal.");
    }
    found.note = note_;
    return found;
  }

 private:
  void add_to_note(std::string_view sentence) { (note_ += note_.empty() ? "" : " ") += sentence; }

  void shrink_failure() {
    const bool is_costly =
        best_.verdict == Verdict::memory_limit || best_.verdict == Verdict::output_limit;
    shrink_while(is_costly, [&](const TestCase& test) {
      Judgement judgement = prober_.judge(test, runs_);
      if (!same_kind(judgement, best_)) return false;
      if (test.input.size() <= best_.test.input.size()) best_ = std::move(judgement);
      return true;
    });
    int failures = 0;
    for (int repeat = 0; repeat < repeats_to_confirm; ++repeat) {
      failures += same_kind(prober_.cold().judge(best_.test), best_) ? 1 : 0;
    }
    if (failures < repeats_to_confirm) {
      note_ = fmt::format(
          "The failure is flaky: it came back in {} of {} more runs on this input, so a smaller "
          "input may exist.",
          failures, repeats_to_confirm);
    }
  }

  void shrink_timeout() {
    if (!shrink_endless_loop()) shrink_slow_run();
  }

  /// Waiting out the limit for each candidate would take minutes, and an endless loop shows as
  /// well under a short one. False if the real limit shows that the program is merely slow.
  bool shrink_endless_loop() {
    struct MerelySlow {};
    Judge hasty(problem_, in_a_hurry(contestant_));
    try {
      return keeps_timing_out(shrink_while(true, [&](const TestCase& test) {
        if (!times_out(hasty, test)) return false;
        const std::uint64_t confirmed = best_.test.input.size().count;
        const bool is_due =
            confirmed > small_enough_to_read && 4 * test.input.size().count < confirmed;
        if (is_due && !keeps_timing_out(test.input.text())) throw MerelySlow{};
        return true;
      }));
    } catch (const MerelySlow&) {
      return false;
    }
  }

  /// An input that only just breaks the limit would pass on another day, so it must break a wider.
  void shrink_slow_run() {
    Contestant allowed = contestant_;
    allowed.limits.time += allowed.limits.time / 4;
    Judge patient(problem_, allowed);
    note_.clear();
    const bool stands = keeps_timing_out(shrink_while(true, [&](const TestCase& test) {
      if (!times_out(patient, test)) return false;
      ++timeouts_;
      return true;
    }));
    if (timeouts_ == most_timeouts) note_.clear();
    add_to_note(stands
                    ? "The program seems slow rather than stuck, so the input was cut only as far "
                      "as it clearly breaks the limit."
                    : "The program seems slow rather than stuck: smaller inputs finish in time.");
  }

  bool times_out(Judge& judge, TestCase test) const {
    const Solver& solve = problem_.solve_warm ? problem_.solve_warm : problem_.reference.solve;
    test.answer = Content(solve(test.input.text()));
    return judge.judge_once(test).verdict == Verdict::time_limit;
  }

  /// Makes `input` the best if it breaks the real limit.
  bool keeps_timing_out(const std::string& input) {
    if (input == best_.test.input.text()) return true;
    Judgement judgement =
        prober_.cold().judge({best_.test.name, Content(input),
                              Content(problem_.reference.solve(input)), best_.test.setup});
    if (!same_kind(judgement, best_)) return false;
    best_ = std::move(judgement);
    return true;
  }

  /// By the format, or by a guess at it. Where that leaves something to gain, by the text.
  Shrunk shrunk_by_any_means(const StillFails& still_fails, ShrinkBudget budget) {
    const TestCase failing = best_.test;
    Shrunk shrunk{failing.input.text()};
    if (problem_.generator.shrink) {
      shrunk = problem_.generator.shrink(shrunk.input, still_fails, budget);
      if (problem_.format || (shrunk.runs > 0 && !problem_.run_validators)) return shrunk;
    }
    budget.runs -= shrunk.runs;
    const TextGuide guide = text_guide_for(problem_, failing);
    const auto fails_as_text = [&](const std::string& input) {
      const bool fails = still_fails(input);
      is_unchecked_ = is_unchecked_ || (fails && !guide.knows_every_rule);
      return fails;
    };
    return shrink_text(shrunk.input, guide, fails_as_text, budget);
  }

  /// `fails` is given each candidate without its answer.
  std::string shrink_while(bool runs_are_costly,
                           const std::function<bool(const TestCase&)>& fails) {
    const auto out_of_time = [&] { return std::chrono::steady_clock::now() >= deadline_; };
    const auto should_stop = [&] {
      throw_if_interrupted();
      return out_of_time() || timeouts_ == most_timeouts;
    };
    std::uint64_t smallest = best_.test.input.size().count;
    const StillFails still_fails = [&](const std::string& input) {
      if (options_.on_progress) options_.on_progress(runs_, smallest);
      ++runs_;
      const TestCase test{best_.test.name, Content(input), {}, best_.test.setup};
      try {
        if (!fails(test)) return false;
      } catch (const ReferenceCrashed&) {
        return false;  // The format may allow what the problem does not.
      } catch (const ReferenceTooSlow&) {
        return false;
      } catch (const CheckerFailed&) {
        return false;
      }
      smallest = std::min<std::uint64_t>(smallest, input.size());
      return true;
    };
    Shrunk shrunk = shrunk_by_any_means(
        still_fails, {options_.runs - runs_, options_.seed, should_stop, runs_are_costly});
    if (out_of_time()) {
      note_ = fmt::format("Shrinking was cut off after {:g} s, so a smaller input may exist.",
                          std::chrono::duration<double>(options_.time).count());
    } else if (!shrunk.locally_minimal) {
      note_ = fmt::format("Shrinking used up its {} runs, so a smaller input may exist.", runs_);
    }
    return std::move(shrunk.input);
  }

  const Problem& problem_;
  const Contestant& contestant_;
  const MinimiseOptions& options_;
  Prober prober_;
  Judgement best_;
  std::chrono::steady_clock::time_point deadline_;
  int runs_ = 0;
  int timeouts_ = 0;           ///< Of a slow program.
  bool is_unchecked_ = false;  ///< Whether `best_` may owe something to a guess at the layout.
  std::string note_;
};

}  // namespace

Counterexample minimise(const Problem& problem, const Contestant& contestant, WarmTrust& trust,
                        const Judgement& failure, const MinimiseOptions& options) {
  if (const auto reason = reason_not_to_shrink(problem, failure.test)) {
    Counterexample found = counterexample_from(failure);
    found.note = fmt::format("Not shrunk: {}.", *reason);
    return found;
  }
  Counterexample found = Minimiser(problem, contestant, trust, failure, options).run();
  found.origin = failure.test.name;
  found.original_bytes = failure.test.input.size().count;
  return found;
}

}  // namespace gauntlet
