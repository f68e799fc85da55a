#include "runner/search/search.hpp"

#include <algorithm>
#include <cctype>
#include <set>

#include <fmt/format.h>

#include "runner/process/errors.hpp"
#include "runner/search/minimise.hpp"
#include "runner/search/oracle.hpp"

namespace gauntlet {
namespace {

using SearchClock = std::chrono::steady_clock;

constexpr std::size_t most_kinds_kept = 24;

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

class Search {
 public:
  Search(const Problem& problem, const Contestant& contestant, const SearchOptions& options)
      : problem_(problem), contestant_(contestant), options_(options) {}

  SearchResult run() {
    try {
      replay_saved();
      if (finds_.empty() || options_.keep_going) explore();
    } catch (const Interrupted&) {
      // What was found so far is still reported.
    }
    result_.summary.elapsed = elapsed();
    result_.summary.warm = contestant_.start_warm && trust_.holds();
    write_up_finds();
    trust_.report_to(result_.warnings);
    return std::move(result_);
  }

 private:
  struct Find {
    std::uint64_t index = 0;
    Judgement judgement;
  };

  std::chrono::microseconds elapsed() const {
    return std::chrono::duration_cast<std::chrono::microseconds>(SearchClock::now() - started_);
  }

  void replay_saved() {
    Judge judge(problem_, contestant_);
    for (const TestCase& test : options_.saved) {
      const Judgement judgement = judge.judge(test);
      ++result_.summary.replayed;
      if (judgement.verdict == Verdict::accepted) continue;
      keep(0, judgement);
      if (!options_.keep_going) return;
    }
  }

  void explore() {
    const auto source = source_from(problem_.generator.explore(options_.seed, options_.scenario));
    const Objective fails = [this](const Trial& trial) {
      count_run(trial.test.name, trial.test.input.size().count);
      if (trial.failed()) keep(trial.index, trial);
      return trial.failed() && !options_.keep_going ? Progression::stop : Progression::go_on;
    };
    SearchBounds bounds{options_.runs, options_.budget, options_.jobs, options_.shard};
    if (bounds.budget) *bounds.budget -= duration_cast<std::chrono::milliseconds>(elapsed());
    const SearchEnd end = run_search(
        {*source, probers_of(problem_, contestant_, trust_), reference_oracle(problem_), fails},
        bounds);
    result_.summary.out_of_time = end == SearchEnd::out_of_time;
  }

  void count_run(const std::string& scenario, std::uint64_t bytes) {
    SearchSummary& summary = result_.summary;
    ++result_.runs;
    ++summary.scenarios[scenario];
    summary.largest_input = std::max(summary.largest_input, bytes);
    summary.elapsed = elapsed();
    if (options_.on_progress) options_.on_progress(result_.runs, summary);
  }

  void keep(std::uint64_t index, const Judgement& failure) {
    const bool new_kind = std::none_of(finds_.begin(), finds_.end(), [&](const Find& find) {
      return same_kind(find.judgement, failure);
    });
    if (finds_.size() >= most_kinds_kept && !new_kind) return;
    if (symptoms_.insert(symptom_of(failure)).second) finds_.push_back({index, failure});
  }

  void write_up_finds() {
    std::set<std::string> inputs;
    for (const Find& find : finds_) {
      Counterexample found = write_up(find.judgement);
      found.index = find.index;
      if (inputs.insert(found.input).second) result_.counterexamples.push_back(std::move(found));
    }
  }

  Counterexample write_up(const Judgement& failure) {
    Counterexample whole = counterexample_from(failure, Bytes{UINT64_MAX});
    if (!options_.shrink) return whole;
    Counterexample shrunk = minimise(problem_, contestant_, trust_, failure,
                                     {.seed = options_.seed,
                                      .runs = options_.shrink_runs,
                                      .time = options_.shrink_time / finds_.size(),
                                      .on_progress = options_.on_shrinking});
    // A generated input exists nowhere else, so it must be kept whole however large it is.
    whole.note = shrunk.note;
    return shrunk.truncated ? whole : shrunk;
  }

  const Problem& problem_;
  const Contestant& contestant_;
  const SearchOptions& options_;
  const SearchClock::time_point started_ = SearchClock::now();
  WarmTrust trust_;
  std::vector<Find> finds_;
  std::set<std::string> symptoms_;
  SearchResult result_;
};

}  // namespace

SearchResult search(const Problem& problem, const Contestant& contestant,
                    const SearchOptions& options) {
  return Search(problem, contestant, options).run();
}

}  // namespace gauntlet
