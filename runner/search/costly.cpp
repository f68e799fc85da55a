#include "runner/search/costly.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include "generator/edit/roles.hpp"
#include "runner/language/fault.hpp"
#include "runner/search/oracle.hpp"

namespace gauntlet {
namespace {

/// A small input that takes this much is as costly as anyone needs.
constexpr std::uint64_t most_work_in_a_run = 60'000'000;

/// Small sizes reward constant factors. Four times as large, the growth tells.
void rank_at_a_larger_size(std::vector<CostlyInput>& inputs, const Problem& problem,
                           const ObservedProgram& program, std::int64_t most_count) {
  Observer observer(program, most_work_in_a_run);
  std::vector<std::pair<std::uint64_t, std::size_t>> ranks;
  std::set<std::string> seen;
  // None can outdo one that reaches the limit, and each of those takes long.
  constexpr int enough_at_the_limit = 2;
  int at_the_limit = 0;
  for (std::size_t at = 0; at < inputs.size() && at_the_limit < enough_at_the_limit; ++at) {
    const std::optional<std::string> input =
        legal_text(problem, resized(inputs[at], 4 * most_count));
    if (!input || !seen.insert(*input).second) continue;
    const std::uint64_t work = observer.observe(Content(*input)).work;
    at_the_limit += work > most_work_in_a_run ? 1 : 0;
    ranks.emplace_back(UINT64_MAX - std::min(work, most_work_in_a_run), at);
  }
  std::ranges::sort(ranks);
  std::vector<CostlyInput> ranked;
  ranked.reserve(ranks.size());
  for (const auto& [rank, at] : ranks) ranked.push_back(std::move(inputs[at]));
  inputs = std::move(ranked);
}

}  // namespace

CostlyInputs find_costly_inputs(const Problem& problem, const ObservedProgram& program,
                                const CostlySearch& search) {
  constexpr std::size_t batch = 8;
  CostGuide guide(problem.format, search.seed);
  const auto is_legal = [&](const std::string& input) {
    return !problem.checker.validate(input).violation;
  };
  const auto next = [&]() -> std::optional<Trial> {
    std::optional<std::string> input = guide.propose(is_legal);
    if (!input) return std::nullopt;
    return trial_of("", *std::move(input));
  };
  const auto hear = [&](const Trial& trial) { guide.hear(trial.observations.front()); };
  const auto make_counter = [&] {
    return evaluator_from([observer = std::make_shared<Observer>(program, most_work_in_a_run)](
                              Trial& trial, const Oracle&) {
      observer->observe_each({&trial.test.input, 1}, [&](Run run, Observation seen) {
        trial.run = std::move(run);
        trial.observations = {std::move(seen)};
        return true;
      });
    });
  };
  CostlyInputs found;
  std::uint64_t work = 0;
  const Objective enough = [&](const Trial& trial) {
    ++found.runs;
    const Observation& seen = trial.observations.front();
    work += seen.work;
    if (!found.crashing && seen.work > 0 && !seen.cut_short && !ended_well(trial.run))
      found.crashing = trial.test.input.text();
    return seen.cut_short || work > search.most_work ? Progression::stop : Progression::go_on;
  };
  const SearchEnd end =
      run_search({*source_from(next, batch, hear), make_counter, no_oracle(), enough},
                 {search.runs, search.budget, search.jobs});
  found.out_of_time = end == SearchEnd::out_of_time;
  found.inputs = guide.finalists(search.finalists);
  rank_at_a_larger_size(found.inputs, problem, program, guide.most_count());
  return found;
}

std::vector<std::int64_t> count_bounds(const Format& format) {
  std::set<std::int64_t> bounds;
  for (const Dimension& dimension : dimensions_of(format)) {
    if (is_a_size(format, dimension)) bounds.insert(format.fields[dimension.field].extent.high);
  }
  if (bounds.empty()) return {1};
  return {bounds.rbegin(), bounds.rend()};
}

std::optional<std::string> legal_text(const Problem& problem,
                                      const std::optional<Document>& document) {
  if (!document) return std::nullopt;
  std::string text = to_text(*document);
  if (problem.checker.validate(text).violation) return std::nullopt;
  return text;
}

}  // namespace gauntlet
