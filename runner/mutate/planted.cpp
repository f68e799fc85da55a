#include "runner/mutate/planted.hpp"

#include <algorithm>
#include <map>

#include "runner/process/errors.hpp"

namespace gauntlet {
namespace {

using PlantedState = Planted::State;

/// Each needs a build of its own.
constexpr std::size_t most_built_alone = 16;
/// A mistake that takes this many times the steps of its solution, and this many more, has hung.
constexpr std::int64_t hang_factor = 30;
constexpr std::int64_t hang_margin = 30'000;
/// That one batch of new inputs may cost each survivor, beyond its first costly one.
constexpr std::int64_t steps_for_a_batch = 2'000'000;

std::int64_t steps_allowed(const Traced& original) {
  return original.steps * hang_factor + hang_margin;
}

}  // namespace

PlantedSolution::PlantedSolution(const BuiltSubmission& built, int jobs, Instant deadline)
    : built_(built), jobs_(jobs), mutator_(built.toolchain, built.program) {
  std::vector<Mutant> alone;
  for (SourceChange& change : tighter_storage(mutator_.parsed()))
    alone.push_back({std::move(change)});
  for (Mutant& mutant :
       mutator_.build_switched(code_changes(mutator_.parsed(), Rarity::common, {}), deadline)) {
    if (mutant.switched) {
      planted_.push_back({std::move(mutant)});
    } else {
      alone.push_back(std::move(mutant));
    }
  }
  unchanged_.switched = mutator_.probed();
  if (!unchanged_.switched) throw JudgeError("the solution does not build with probes in it");
  alone.resize(std::min(alone.size(), most_built_alone));
  for (Mutant& mutant : alone) planted_.push_back({std::move(mutant)});
}

MutantRunner PlantedSolution::make_runner() const {
  return {built_.problem, mutator_, built_.contestant.limits,
          built_.contestant.start_warm != nullptr};
}

std::vector<std::size_t> PlantedSolution::numbers_of(Planted::State state) const {
  std::vector<std::size_t> numbers;
  for (std::size_t at = 0; at < planted_.size(); ++at) {
    if (planted_[at].state == state) numbers.push_back(at);
  }
  return numbers;
}

void PlantedSolution::for_each(const std::vector<std::size_t>& numbers, Instant deadline,
                               const std::function<void(MutantRunner&, Planted&)>& work) {
  work_through(
      numbers.size(), [&] { return make_runner(); },
      [&](MutantRunner& runner, std::size_t at) { work(runner, planted_[numbers[at]]); }, jobs_,
      deadline);
}

std::vector<PlantedSolution::TracedCase> PlantedSolution::trace(std::span<const TestCase> cases,
                                                                Instant deadline) const {
  std::vector<TracedCase> traced(cases.size());
  traced.resize(work_through(
      cases.size(), [&] { return make_runner(); },
      [&](MutantRunner& runner, std::size_t at) {
        traced[at] = {cases[at], runner.run(unchanged_, cases[at], ample_steps)};
      },
      jobs_, deadline));
  std::stable_sort(traced.begin(), traced.end(),
                   [](const TracedCase& one, const TracedCase& other) {
                     return one.traced.steps < other.traced.steps;
                   });
  return traced;
}

bool PlantedSolution::find_failure(MutantRunner& runner, Planted& one,
                                   std::span<const TracedCase> cases) {
  for (const auto& [test, original] : cases) {
    if (one.mutant.switched && (!original.passed() || !original.reaches(one.mutant))) continue;
    const Verdict verdict = runner.run(one.mutant, test, steps_allowed(original)).verdict;
    if (verdict == Verdict::accepted) continue;
    one.shown_by = test;
    one.verdict = verdict;
    return true;
  }
  return false;
}

void PlantedSolution::run_tests(std::span<const TestCase> tests, Instant deadline) {
  const std::vector<TracedCase> traced = trace(tests, deadline);
  if (traced.size() < tests.size()) return;
  needs_plain_ = std::any_of(traced.begin(), traced.end(),
                             [](const TracedCase& one) { return !one.traced.passed(); });
  for_each(numbers_of(PlantedState::untested), deadline, [&](MutantRunner& runner, Planted& one) {
    if (!one.mutant.switched) one.mutant.plain = mutator_.build_plain(one.mutant.change);
    if (!one.mutant.switched && !one.mutant.plain) {
      one.state = PlantedState::malformed;
    } else {
      one.state =
          find_failure(runner, one, traced) ? PlantedState::caught : PlantedState::surviving;
    }
  });
}

std::size_t PlantedSolution::run_others(std::span<const TestCase> inputs, Instant deadline) {
  std::vector<TracedCase> traced = trace(inputs, deadline);
  std::erase_if(traced, [](const TracedCase& one) { return !one.traced.passed(); });
  std::size_t affordable = 0;
  for (std::int64_t steps = 0; affordable < traced.size() && steps < steps_for_a_batch;) {
    steps += traced[affordable++].traced.steps;
  }
  // The costliest is kept, as only that may show a type or an array to be too small.
  if (affordable < traced.size()) std::swap(traced[affordable - 1], traced.back());
  traced.resize(affordable);

  const std::size_t missed = numbers_of(PlantedState::missed).size();
  for_each(numbers_of(PlantedState::surviving), deadline, [&](MutantRunner& runner, Planted& one) {
    if (find_failure(runner, one, traced)) one.state = PlantedState::missed;
  });
  return numbers_of(PlantedState::missed).size() - missed;
}

void PlantedSolution::confirm(std::span<const TestCase> tests, Instant deadline) {
  std::vector<std::size_t> numbers = numbers_of(PlantedState::missed);
  // A crash or a hang says least of a plain build. After those, every line gets its turn.
  const auto is_doubtful = [&](const Planted& one) {
    return needs_plain_ || !gave_answer(one.verdict);
  };
  std::map<int, int> on_line;
  std::map<std::size_t, int> turn;
  for (const std::size_t at : numbers) {
    turn[at] = 2 * on_line[planted_[at].mutant.change.line]++ + (is_doubtful(planted_[at]) ? 0 : 1);
  }
  std::stable_sort(numbers.begin(), numbers.end(),
                   [&](std::size_t one, std::size_t other) { return turn[one] < turn[other]; });
  for_each(numbers, deadline, [&](MutantRunner& runner, Planted& one) {
    Mutant plain{.change = one.mutant.change, .plain = one.mutant.plain};
    if (!plain.plain) plain.plain = mutator_.build_plain(plain.change);
    one.state = PlantedState::dismissed;
    if (!plain.plain) return;
    const Contestant cold =
        contestant_for(built_.toolchain, *plain.plain, built_.contestant.limits, false);
    // A hang has already taken many times its steps, and need not use up the whole limit again.
    const Contestant judged = one.verdict == Verdict::time_limit ? in_a_hurry(cold) : cold;
    if (Judge(built_.problem, judged).judge_once(one.shown_by).verdict == Verdict::accepted) return;
    const auto catcher = std::find_if(tests.begin(), tests.end(), [&](const TestCase& test) {
      return !runner.run(plain, test, 0).passed();
    });
    one.rebuilt = catcher == tests.end();
    one.state = one.rebuilt ? PlantedState::missed : PlantedState::caught;
    if (!one.rebuilt) one.shown_by = *catcher;
  });
  for (Planted& one : planted_) {
    if (one.state == PlantedState::missed && !one.rebuilt && is_doubtful(one))
      one.state = PlantedState::dismissed;
  }
}

std::vector<bool> PlantedSolution::failing(const TestCase& test,
                                           std::span<const std::size_t> numbers) const {
  const Traced original = trace({&test, 1}, Instant::max()).front().traced;
  std::vector<char> fails(numbers.size());
  work_through(
      original.passed() ? numbers.size() : 0, [&] { return make_runner(); },
      [&](MutantRunner& runner, std::size_t at) {
        const Planted& one = planted_[numbers[at]];
        // Only a failure of the kind that was confirmed counts.
        fails[at] = static_cast<char>(
            original.reaches(one.mutant) &&
            runner.run(one.mutant, test, steps_allowed(original)).verdict == one.verdict);
      },
      jobs_, Instant::max());
  return {fails.begin(), fails.end()};
}

}  // namespace gauntlet
