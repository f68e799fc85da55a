#include "runner/search/search.hpp"

#include <utility>

#include <fmt/format.h>

#include "runner/process/errors.hpp"
#include "runner/process/interrupt.hpp"
#include "runner/search/effort.hpp"
#include "runner/search/finds.hpp"
#include "runner/search/fresh_inputs.hpp"
#include "runner/search/guided_inputs.hpp"
#include "runner/search/oracle.hpp"
#include "runner/search/sample.hpp"

namespace gauntlet {
namespace {

/// A built-in problem is steered by its own traces, and a scenario's inputs must stay what they
/// are.
bool is_guided(const Problem& problem, const SearchOptions& options) {
  return options.guided && options.scenario.empty() && problem.solve_warm &&
         can_edit_inputs(problem);
}

/// What a guided search tries depends on all that it has run, so its shards cannot share out one
/// stream of inputs. Each is a search of its own, with a seed of its own.
SearchOptions for_this_shard(const Problem& problem, SearchOptions options) {
  const auto [index, count] = options.shard;
  if (count == 1 || !is_guided(problem, options)) return options;
  options.seed = Random(options.seed + index).next();
  if (options.runs) options.runs = (*options.runs + count - index) / count;
  options.shard = {};
  return options;
}

class Search {
 public:
  Search(const Problem& problem, const Contestant& contestant, const SearchOptions& options)
      : problem_(blaming_outputs_for_checker_failures(problem)),
        contestant_(contestant),
        shard_(options.shard),
        options_(for_this_shard(problem, options)),
        finds_(problem, contestant, options_, reach_) {}

  SearchResult run() {
    try {
      replay_saved();
      if (finds_.empty() || options_.keep_going) explore();
    } catch (const Interrupted&) {
      // What was found so far is still reported.
    } catch (const std::runtime_error& error) {
      if (finds_.empty()) throw;
      result_.warnings.push_back(fmt::format("The search ended early: {}", error.what()));
    }
    sum_up();
    result_.counterexamples = finds_.write_up(trust_);
    trust_.report_to(result_.warnings);
    return std::move(result_);
  }

 private:
  std::chrono::microseconds elapsed() const {
    return duration_cast<std::chrono::microseconds>(working_time() - started_);
  }

  Oracle oracle() {
    if (!problem_.solve_warm && !options_.drop_unanswered) return reference_oracle(problem_);
    return [this](std::span<Trial> trials, Certainty certainty) {
      reach_.answer(trials, certainty);
      for (Trial& trial : trials) {
        if (trial.answering == Answering::too_slow && !options_.run_alone) {
          trial.answering = Answering::crashed;
        }
      }
    };
  }

  Progression note(const Trial& trial) {
    if (!trial.failed()) return Progression::go_on;
    finds_.add(trial);
    return options_.keep_going ? Progression::go_on : Progression::stop;
  }

  void replay_saved() {
    if (options_.saved.empty()) return;
    const auto saved = source_from([this, at = std::size_t{0}]() mutable -> std::optional<Trial> {
      if (at == options_.saved.size()) return std::nullopt;
      const TestCase& test = options_.saved[at++];
      return trial_of(test.name, test.input.text());
    });
    Contestant cold = contestant_;
    cold.start_warm = nullptr;
    const Objective fails = [this](Trial trial) {
      ++result_.summary.replayed;
      trial.index = 0;
      return note(trial);
    };
    run_search({*saved, probers_of(problem_, cold, trust_), oracle(), fails}, {});
  }

  void explore() {
    const Objective fails = [this](const Trial& trial) {
      effort_.count(trial);
      if (trial.answering != Answering::crashed) sample_.offer(trial.test);
      if (options_.on_progress) {
        result_.summary.elapsed = elapsed();
        options_.on_progress(effort_.runs(), result_.summary);
      }
      if (trial.failed() && options_.is_illegal && options_.is_illegal(trial.test.input)) {
        result_.mostly_dropped = true;
        return Progression::stop;
      }
      const Progression next = note(trial);
      return effort_.mostly_dropped() ? Progression::stop : next;
    };
    SearchBounds bounds{options_.runs, options_.budget, options_.jobs, options_.shard,
                        2 * fewest_telling_runs};
    if (bounds.budget) *bounds.budget -= duration_cast<std::chrono::milliseconds>(elapsed());
    InputSource* source = &fresh_;
    if (is_guided(problem_, options_)) {
      source = &guided_.emplace(problem_, contestant_, options_, fresh_, observed_);
    }
    const auto make_prober = [this] {
      return std::make_unique<ObservingProber>(problem_, contestant_, trust_, observed_);
    };
    const SearchEnd end = run_search({*source, make_prober, oracle(), fails}, bounds);
    result_.summary.out_of_time = end == SearchEnd::out_of_time;
  }

  void sum_up() {
    SearchSummary& summary = result_.summary;
    result_.runs = effort_.runs();
    result_.mostly_dropped |= effort_.mostly_dropped();
    summary.repeatable =
        fresh_.repeatable() && (!guided_ || (guided_->repeatable() && shard_.count == 1));
    summary.elapsed = elapsed();
    summary.warm = contestant_.start_warm && trust_.holds();
    summary.rejected = fresh_.rejected() + (guided_ ? guided_->rejected() : 0);
    summary.observed = observed_.submission || observed_.reference;
    if (guided_) result_.corpus = guided_->corpus();
    summary.corpus = result_.corpus.size();
    result_.sample = sample_.inputs();
    summary.made = result_.runs + summary.dropped + summary.rejected;
    if (!finds_.empty() || interrupted()) return;
    result_.shortfall = effort_.shortfall(problem_, fresh_.time_spent());
    if (result_.shortfall) return;
    for (std::string& warning : effort_.warnings()) result_.warnings.push_back(std::move(warning));
  }

  const Problem problem_;
  const Contestant& contestant_;
  const Shard shard_;
  const SearchOptions options_;
  const std::chrono::nanoseconds started_ = working_time();
  SearchResult result_;
  WarmTrust trust_;
  Reach reach_{reference_oracle(problem_), options_.budget, options_.drop_unanswered};
  FreshInputs fresh_{problem_.generator, options_.seed, options_.scenario, reach_};
  ObservedPair observed_;
  std::optional<GuidedInputs> guided_;
  InputSample sample_;
  Effort effort_{result_.summary};
  Finds finds_;
};

}  // namespace

SearchResult search(const Problem& problem, const Contestant& contestant,
                    const SearchOptions& options) {
  return Search(problem, contestant, options).run();
}

}  // namespace gauntlet
