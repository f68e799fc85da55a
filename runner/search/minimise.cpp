#include "runner/search/minimise.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "runner/process/errors.hpp"

namespace gauntlet {
namespace {

constexpr Bytes largest_to_shrink = mebibytes(20);
constexpr int repeats_to_confirm = 3;

std::optional<std::string> reason_not_to_shrink(const Problem& problem, const TestCase& test) {
  if (!problem.generator.shrink) {
    return "the problem has no input.format, which is what keeps a smaller input legal";
  }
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
        best_(failure) {}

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
    found.note = note_;
    return found;
  }

 private:
  void shrink_failure() {
    shrink_while([&](const TestCase& test) {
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

  /// Waiting out the limit for each candidate would take minutes, and an endless loop shows as
  /// well under a short one. Only the real limit then decides whether the result stands.
  void shrink_timeout() {
    Judge hasty(problem_, in_a_hurry(contestant_));
    const std::string smallest = shrink_while([&](TestCase test) {
      test.answer = Content(problem_.reference.solve(test.input.text()));
      return hasty.judge_once(test).verdict == Verdict::time_limit;
    });
    if (smallest == best_.test.input.text()) return;
    Judgement confirmed = prober_.cold().judge(smallest);
    if (same_kind(confirmed, best_)) {
      best_ = std::move(confirmed);
    } else {
      note_ =
          "Not shrunk: the smaller inputs that were found finish in time, so the program "
          "seems slow rather than stuck.";
    }
  }

  /// `fails` is given each candidate without its answer.
  std::string shrink_while(const std::function<bool(const TestCase&)>& fails) {
    const auto deadline = std::chrono::steady_clock::now() + options_.time;
    const auto out_of_time = [&] { return std::chrono::steady_clock::now() >= deadline; };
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
    Shrunk shrunk = problem_.generator.shrink(best_.test.input.text(), still_fails,
                                              {options_.runs, options_.seed, out_of_time});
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
  int runs_ = 0;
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
