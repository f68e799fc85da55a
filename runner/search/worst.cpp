#include "runner/search/worst.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include "generator/edit/edit.hpp"
#include "generator/plain/plain.hpp"
#include "runner/process/errors.hpp"
#include "runner/process/interrupt.hpp"
#include "runner/search/costly.hpp"
#include "runner/search/guided_inputs.hpp"
#include "runner/search/oracle.hpp"
#include "runner/search/prober.hpp"

namespace gauntlet {
namespace {

using namespace std::chrono_literals;

constexpr std::uint64_t usual_small_runs = 3000;
constexpr std::uint64_t most_small_work = 600'000'000;
constexpr std::size_t finalists = 24;
constexpr std::size_t finalists_grown = 8;
constexpr int blind_shapes = 80;
constexpr std::size_t least_scenario_draws = 8;

/// One kind of input, at full size and at the smaller ones that show how work grows.
struct Contender {
  std::string name;
  std::function<std::optional<std::string>()> full;
  std::function<std::vector<std::string>()> smaller;
};

/// The greatest of 1, 2, 5, 10, 20, 50 and so on that is less than `count`, which is above 1.
std::int64_t round_below(std::int64_t count) {
  std::int64_t power = 1;
  while (power <= (count - 1) / 10) power *= 10;
  return power * (5 * power < count ? 5 : 2 * power < count ? 2 : 1);
}

class WorstSearch {
 public:
  WorstSearch(const Problem& problem, Contestant contestant, const WorstOptions& options)
      : problem_(problem), cold_(std::move(contestant)), options_(options) {
    cold_.start_warm = nullptr;
  }

  WorstCase run() {
    try {
      if (cold_.origin)
        observed_ = observed_build(cold_.origin->toolchain, cold_.origin->program, cold_.limits);
      if (observed_ && can_edit_inputs(problem_)) add_costly_shapes();
      const bool has_counted = !contenders_.empty();
      add_scenarios();
      if (!has_counted && can_edit_inputs(problem_)) add_random_shapes();
      if (crashing_)
        contenders_.insert(contenders_.begin(), {"small", [this] { return crashing_; },
                                                 [] { return std::vector<std::string>(); }});
      run_at_full_size();
      if (observed_ && result_.costliest) measure_growth();
    } catch (const Interrupted&) {
      // The costliest so far is still reported.
    }
    result_.summary.made = result_.runs;
    result_.summary.elapsed = duration_cast<std::chrono::microseconds>(working_time() - started_);
    return std::move(result_);
  }

 private:
  void add_costly_shapes() {
    options_.on_step("Searching small inputs");
    const CostlyInputs found = find_costly_inputs(
        problem_, *observed_,
        {options_.seed, options_.runs.value_or(usual_small_runs), most_small_work, finalists,
         options_.budget ? std::optional(*options_.budget / 2) : std::nullopt, options_.jobs});
    result_.runs += found.runs;
    result_.summary.out_of_time = found.out_of_time;
    crashing_ = found.crashing;
    // Work only hints at memory, so more shapes get the chance to show theirs.
    const std::size_t wanted = options_.memory ? 2 * finalists_grown : finalists_grown;
    for (std::size_t at = 0; at < std::min(wanted, found.inputs.size()); ++at) {
      // With every count at the bound of the least, a graph is sparse where it could be dense.
      for (const std::int64_t bound : count_bounds(*problem_.format)) {
        if (at < wanted / 2 || bound == largest_bound(*problem_.format))
          add_shape(found.inputs[at], bound);
      }
    }
  }

  void add_shape(const CostlyInput& costly, std::int64_t bound) {
    const auto at_count = [this, costly](std::int64_t count) {
      return legal_text(problem_, resized(costly, count));
    };
    const auto smaller = [=] {
      constexpr std::size_t enough_bytes = 20'000;
      std::vector<std::string> inputs;
      std::int64_t count = costly.shape ? 4 : largest_count(costly.document);
      for (count = std::max<std::int64_t>(count, 1);
           inputs.empty() || inputs.back().size() < enough_bytes;
           count = count < 32 ? (3 * count + 1) / 2 : 2 * count) {
        if (auto input = at_count(std::min(count, bound))) inputs.push_back(*std::move(input));
        if (count >= bound || count > static_cast<std::int64_t>(enough_bytes)) break;
      }
      return inputs;
    };
    // A validator may know a lower bound than the format, and bounds are mostly round numbers.
    const auto full = [=] {
      std::optional<std::string> input = at_count(bound);
      for (std::int64_t count = bound; !input && count > 1;)
        input = at_count(count = round_below(count));
      return input;
    };
    contenders_.push_back({"costly", full, smaller});
  }

  void add_random_shapes() {
    Random random(options_.seed);
    const std::vector<std::int64_t> bounds = count_bounds(*problem_.format);
    for (int shape = 0; shape < blind_shapes; ++shape) {
      const CostlyInput input{Document(problem_.format), random_shape(*problem_.format, random)};
      add_shape(input, random.one_in(3) ? random.pick(bounds) : bounds.front());
    }
  }

  void add_scenarios() {
    const std::vector<Scenario>& scenarios = problem_.generator.scenarios;
    Random seeds(options_.seed);
    for (std::size_t draw = 0;
         !scenarios.empty() && draw < std::max(scenarios.size(), least_scenario_draws); ++draw) {
      const Scenario& scenario = scenarios[draw % scenarios.size()];
      const auto at_size = [&scenario, seed = seeds.next()](Size size) {
        Random random(seed);
        return scenario.make(random, size);
      };
      const auto smaller = [=] {
        return std::vector{at_size(25), at_size(40), at_size(55), at_size(70)};
      };
      contenders_.push_back({scenario.name, [=] { return at_size(largest_size); }, smaller});
    }
  }

  /// One at a time, so that the times are true.
  void run_at_full_size() {
    options_.on_step("Running the largest inputs");
    std::size_t at = 0;
    std::set<std::size_t> seen;
    const auto next = [&]() -> std::optional<Trial> {
      for (; at < contenders_.size(); ++at) {
        throw_if_interrupted();
        std::optional<std::string> input = full_input_of(contenders_[at]);
        if (!input || !seen.insert(std::hash<std::string>{}(*input)).second) continue;
        Trial trial = trial_of(contenders_[at].name, *std::move(input));
        trial.tag = at++;
        return trial;
      }
      return std::nullopt;
    };
    SearchBounds bounds{.budget = options_.budget, .least_runs = 4};
    if (bounds.budget) {
      const auto spent = duration_cast<std::chrono::milliseconds>(working_time() - started_);
      bounds.budget = std::max(*bounds.budget - spent, *bounds.budget / 4);
    }
    WarmTrust trust;
    const SearchEnd end =
        run_search({*source_from(next, 1), probers_of(problem_, cold_, trust), no_oracle(),
                    [this](const Trial& trial) { return weigh(trial); }},
                   bounds);
    result_.summary.out_of_time |= end == SearchEnd::out_of_time;
  }

  static std::optional<std::string> full_input_of(const Contender& contender) {
    try {
      return contender.full();
    } catch (const NoLegalInput&) {
      return std::nullopt;  // Another kind may suit the validator better.
    }
  }

  void measure_growth() {
    options_.on_step("Measuring how the work grows");
    try {
      result_.growing =
          growth_over(problem_, *observed_, contenders_[result_.costliest->tag].smaller());
    } catch (const Interrupted&) {
      throw;
    } catch (const std::runtime_error&) {
      // The input stands without an account of its growth.
    }
  }

  Progression weigh(const Trial& trial) {
    SearchSummary& summary = result_.summary;
    ++result_.runs;
    ++summary.scenarios[trial.test.name];
    summary.largest_input = std::max(summary.largest_input, trial.test.input.size().count);
    const Verdict sought = options_.memory ? Verdict::memory_limit : Verdict::time_limit;
    const bool settles =
        trial.verdict == sought || (!options_.memory && trial.verdict == Verdict::memory_limit);
    if (settles || !result_.costliest || costs_more(trial, *result_.costliest))
      result_.costliest = trial;
    return settles ? Progression::stop : Progression::go_on;
  }

  /// By a margin, so that noise in a measurement seldom changes which input is reported.
  bool costs_more(const Trial& one, const Trial& other) const {
    if (one.failed() || other.failed()) return !other.failed();
    const Usage& mine = one.run.usage;
    const Usage& theirs = other.run.usage;
    return options_.memory ? mine.memory.count > theirs.memory.count * 11 / 10 + mebibytes(1).count
                           : mine.cpu > theirs.cpu * 3 / 2 + 10ms;
  }

  const Problem& problem_;
  Contestant cold_;
  const WorstOptions& options_;
  const std::chrono::nanoseconds started_ = working_time();
  std::optional<ObservedProgram> observed_;
  std::optional<std::string> crashing_;
  std::vector<Contender> contenders_;
  WorstCase result_;
};

}  // namespace

WorstCase find_worst_case(const Problem& problem, const Contestant& contestant,
                          const WorstOptions& options) {
  return WorstSearch(problem, contestant, options).run();
}

}  // namespace gauntlet
