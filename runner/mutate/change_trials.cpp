#include "runner/mutate/change_trials.hpp"

#include <algorithm>
#include <tuple>

namespace gauntlet {
namespace {

/// A change that helps is weighed on this many cases of each kind, and on all if it passes those.
constexpr int failing_cases_weighed = 8;
constexpr int passing_cases_weighed = 12;
constexpr int most_broken = 2;

/// A mutant may take this many times the steps of its original, and this many more.
constexpr std::int64_t step_factor = 10;
constexpr std::int64_t spare_steps = 5'000;
constexpr std::int64_t steps_after_a_hang = 100'000;

constexpr std::size_t most_changes_of_a_kind = 12'000;
constexpr std::int64_t largest_group = 48;
constexpr std::int64_t steps_for_a_group = 1'000'000;
constexpr std::size_t most_paired = 30;
constexpr std::size_t most_unswitched = 60;

/// How much of the text a change really alters, and then how much it writes. Dropping a statement
/// counts for nothing, since any other way to keep it from running only hides it.
std::pair<std::size_t, std::size_t> extent_of(std::string_view source, const SourceChange& change) {
  if (change.of_storage) return {};
  std::size_t extent = change.edits.size() - 1;
  for (const TextEdit& edit : change.edits) {
    const std::string_view old = source.substr(edit.begin, edit.end - edit.begin);
    const std::string_view text = edit.text;
    const auto lead = std::mismatch(old.begin(), old.end(), text.begin(), text.end());
    const auto tail = std::mismatch(old.rbegin(), std::reverse_iterator(lead.first), text.rbegin(),
                                    std::reverse_iterator(lead.second));
    // Taking text away, as from `n - 1`, is as small a change as can be.
    const std::ptrdiff_t written = tail.second.base() - lead.second;
    extent += written == 0 ? 0 : std::max(tail.first.base() - lead.first, written);
  }
  return {extent, change.edits.front().text.size()};
}

std::optional<Mutant> paired(const Mutant& one, const Mutant& other) {
  if (!one.switched || one.switched != other.switched ||
      !are_compatible(one.change, other.change)) {
    return std::nullopt;
  }
  Mutant both = one;
  for (const SwitchSetting& added : other.selections) {
    const auto same_place = [&](const SwitchSetting& own) { return own.place == added.place; };
    if (std::any_of(one.selections.begin(), one.selections.end(), same_place)) return std::nullopt;
    both.selections.push_back(added);
  }
  both.change.edits.insert(both.change.edits.end(), other.change.edits.begin(),
                           other.change.edits.end());
  return both;
}

}  // namespace

ChangeTrials::ChangeTrials(const BuiltSubmission& built, std::vector<ObservedCase> observations,
                           int jobs, Instant deadline, bool sanitized)
    : built_(built), observations_(std::move(observations)), jobs_(jobs), deadline_(deadline) {
  prepare(sanitized);
}

void ChangeTrials::prepare(bool sanitized) {
  mutator_ = std::make_unique<Mutator>(built_.toolchain, built_.program, sanitized);
  // The build that traces the cases holds the common changes too, which saves one.
  waiting_ = mutator_->build_switched(
      code_changes(mutator_->parsed(), Rarity::common, vocabulary_of(observations_)), deadline_);
  limits_ = built_.contestant.limits;
  if (!mutator_->probed()) return;
  trace_and_order(
      observations_, {.switched = mutator_->probed()}, [&] { return make_runner(); }, jobs_,
      deadline_);
  coverage_ = coverage_scores(mutator_->places(), observations_);

  std::vector<std::int64_t> steps{0};
  std::chrono::microseconds slowest{};
  for (const ObservedCase& one : observations_) {
    if (one.traced.verdict == Verdict::time_limit) continue;
    steps.push_back(one.traced.steps);
    slowest = std::max(slowest, one.traced.cpu);
  }
  std::sort(steps.begin(), steps.end());
  usual_steps_ = steps[steps.size() / 2];
  // Only a loop without probes, as in a library, runs until this.
  const std::chrono::milliseconds start_up{built_.program.starts_slowly() ? 400 : 100};
  limits_.time =
      std::min(limits_.time, start_up + 3 * std::chrono::ceil<std::chrono::milliseconds>(slowest));
}

MutantRunner ChangeTrials::make_runner() const {
  return {built_.problem, *mutator_, limits_, built_.contestant.start_warm != nullptr};
}

bool ChangeTrials::has_faithful_failure() const {
  return std::any_of(observations_.begin(), observations_.end(),
                     [](const ObservedCase& one) { return one.fails && one.is_faithful(); });
}

double ChangeTrials::suspicion_of(int line) const {
  const auto known = coverage_.find(line);
  return known == coverage_.end() ? 0 : known->second;
}

void ChangeTrials::try_code(Rarity rarity) {
  if (!has_faithful_failure()) return;
  if (rarity == Rarity::common) {
    const auto unswitched =
        std::stable_partition(waiting_.begin(), waiting_.end(),
                              [](const Mutant& one) { return one.switched != nullptr; });
    weigh_all({waiting_.begin(), unswitched}, 3);
    waiting_.erase(waiting_.begin(), unswitched);
    return;
  }
  std::vector<SourceChange> changes =
      code_changes(mutator_->parsed(), rarity, vocabulary_of(observations_));
  std::erase_if(changes, [&](const SourceChange& change) {
    const std::vector<PlacedEdits> placed = place_edits(change, mutator_->places());
    return placed.empty() ||
           mutator_->places()[placed[0].place].kind == SwitchPlace::Kind::compound ||
           std::none_of(observations_.begin(), observations_.end(), [&](const ObservedCase& one) {
             return one.fails && one.is_faithful() && one.traced.reached[placed[0].place];
           });
  });
  std::map<int, std::size_t> rank;
  for (const SuspectLine& suspect : suspects({})) rank.emplace(suspect.line, rank.size());
  const auto place_of = [&](const SourceChange& change) {
    return rank.contains(change.line) ? rank[change.line] : rank.size();
  };
  std::stable_sort(changes.begin(), changes.end(),
                   [&](const SourceChange& one, const SourceChange& other) {
                     return place_of(one) < place_of(other);
                   });
  changes.resize(std::min(changes.size(), most_changes_of_a_kind));
  std::vector<Mutant> mutants = mutator_->build_switched(std::move(changes), deadline_);
  std::erase_if(mutants, [](const Mutant& one) { return !one.switched; });
  weigh_all(mutants, rarity == Rarity::rare ? 1 : 2);
}

void ChangeTrials::try_storage() {
  std::vector<SourceChange> changes = roomier_storage(mutator_->parsed());
  // Each needs a build. If all at once do not help, then none does.
  SourceChange all;
  for (const SourceChange& change : std::vector(changes.rbegin(), changes.rend())) {
    if (change.rarity != Rarity::common || !are_compatible(all, change)) continue;
    all.edits.insert(all.edits.end(), change.edits.begin(), change.edits.end());
  }
  constexpr std::size_t cheap_builds = 4;
  if (changes.size() > cheap_builds) {
    MutantRunner runner = make_runner();
    Effect together{{all}};
    weigh(runner, together, failing_cases_weighed);
    if (together.mended == 0 && together.failing > 0) return;
  }
  std::vector<Mutant> mutants;
  mutants.reserve(changes.size());
  for (SourceChange& change : changes) mutants.push_back({std::move(change)});
  weigh_all(mutants, 3);
}

void ChangeTrials::try_unswitched() {
  std::vector<Mutant> mutants = std::exchange(waiting_, {});
  const std::string_view source = mutator_->parsed().source;
  std::stable_sort(mutants.begin(), mutants.end(), [&](const Mutant& one, const Mutant& other) {
    return extent_of(source, one.change) < extent_of(source, other.change);
  });
  mutants.resize(std::min(mutants.size(), most_unswitched));
  for (Mutant& mutant : mutants) mutant.switched = nullptr;
  weigh_all(mutants, 3);
}

void ChangeTrials::try_pairs() {
  std::vector<const Effect*> best;
  best.reserve(helpful_.size());
  for (const Effect& effect : helpful_) best.push_back(&effect);
  std::stable_sort(best.begin(), best.end(), [](const Effect* one, const Effect* other) {
    return one->merit() > other->merit();
  });
  std::vector<Mutant> pairs;
  for (std::size_t second = 0; second < std::min(best.size(), most_paired); ++second) {
    for (std::size_t first = 0; first < second; ++first) {
      if (auto both = paired(best[first]->mutant, best[second]->mutant))
        pairs.push_back(std::move(*both));
    }
  }
  // A runner keeps one build going at a time.
  std::stable_partition(pairs.begin(), pairs.end(),
                        [](const Mutant& one) { return one.change.rarity == Rarity::common; });
  const std::size_t singles = helpful_.size();
  weigh_all(pairs, 1);
  helpful_.erase(
      std::remove_if(helpful_.begin() + static_cast<std::ptrdiff_t>(singles), helpful_.end(),
                     [](const Effect& pair) { return !pair.passes_all(); }),
      helpful_.end());
}

void ChangeTrials::weigh_all(const std::vector<Mutant>& mutants, int first_cases) {
  // Few mutants get past their first runs, so those are made a group at a time.
  const std::size_t most =
      std::clamp<std::int64_t>(steps_for_a_group / (usual_steps_ + 1), 1, largest_group);
  std::vector<std::span<const Mutant>> groups;
  for (const Mutant& mutant : mutants) {
    const bool joins = !groups.empty() && groups.back().size() < most && mutant.switched &&
                       mutant.switched == groups.back().front().switched;
    if (!joins) groups.emplace_back(&mutant, 0);
    groups.back() = {groups.back().data(), groups.back().size() + 1};
  }
  std::vector<std::vector<Effect>> effects(groups.size());
  const auto weigh_group = [&](MutantRunner& runner, std::size_t at) {
    for (const Mutant* mutant : screen(runner, groups[at], first_cases)) {
      weigh(runner, effects[at].emplace_back(Effect{*mutant}), first_cases);
    }
  };
  const std::size_t done = work_through(
      groups.size(), [&] { return make_runner(); }, weigh_group, jobs_, deadline_);
  for (std::size_t at = 0; at < done; ++at) {
    tried_ += groups[at].size();
    std::ranges::copy_if(effects[at], std::back_inserter(helpful_),
                         [](const Effect& one) { return one.mended > 0; });
  }
}

std::vector<const Mutant*> ChangeTrials::screen(MutantRunner& runner,
                                                std::span<const Mutant> mutants,
                                                int first_cases) const {
  if (!mutants.front().switched) return {&mutants.front()};
  std::vector<const Mutant*> passed;
  for (const ObservedCase& one : observations_) {
    if (!one.fails || !one.is_faithful()) continue;
    std::vector<const Mutant*> asked;
    for (const Mutant& mutant : mutants) {
      if (one.traced.reaches(mutant) && std::ranges::count(passed, &mutant) == 0)
        asked.push_back(&mutant);
    }
    const std::vector<bool> passes = runner.pass_each(asked, one.test, steps_for(one));
    for (std::size_t at = 0; at < passes.size(); ++at) {
      if (passes[at]) passed.push_back(asked[at]);
    }
    if (--first_cases == 0) break;
  }
  std::ranges::sort(passed);
  return passed;
}

std::int64_t ChangeTrials::steps_for(const ObservedCase& observation) const {
  const bool hung = observation.traced.verdict == Verdict::time_limit;
  return std::max(hung ? steps_after_a_hang : observation.traced.steps, usual_steps_) *
             step_factor +
         spare_steps;
}

void ChangeTrials::weigh_on(MutantRunner& runner, Effect& effect,
                            const ObservedCase& observation) const {
  const Mutant& mutant = effect.mutant;
  if (mutant.switched && !observation.is_faithful()) return;
  bool passes = !observation.fails;
  if (observation.traced.reaches(mutant)) {
    const Verdict verdict = runner.run(mutant, observation.test, steps_for(observation)).verdict;
    if (verdict == Verdict::compile_error) return;
    passes = verdict == Verdict::accepted;
  }
  ++(observation.fails ? effect.failing : effect.passing);
  effect.mended += observation.fails && passes ? 1 : 0;
  effect.broken += !observation.fails && !passes ? 1 : 0;
}

void ChangeTrials::weigh(MutantRunner& runner, Effect& effect, int first_cases) const {
  std::vector<const ObservedCase*> left;
  for (const ObservedCase& one : observations_) {
    if (!one.fails) continue;
    if (effect.mended == 0 && effect.failing == first_cases) return;
    if (effect.failing < failing_cases_weighed) {
      weigh_on(runner, effect, one);
    } else {
      left.push_back(&one);
    }
  }
  // A plain build runs cold, and is checked in full anyway if it gets this far.
  const bool quick = effect.mutant.switched != nullptr;
  for (const ObservedCase& one : observations_) {
    if (effect.mended == 0 || effect.broken == most_broken) return;
    if (!one.fails && effect.passing < passing_cases_weighed) {
      weigh_on(runner, effect, one);
    } else if (!one.fails) {
      left.push_back(&one);
    }
  }
  for (const ObservedCase* one : left) {
    if (quick && effect.passes_all()) weigh_on(runner, effect, *one);
  }
}

const Effect* ChangeTrials::best_candidate() const {
  const auto order = [&](const Effect& effect) {
    const SourceChange& change = effect.mutant.change;
    return std::tuple(change.rarity, extent_of(mutator_->parsed().source, change),
                      -suspicion_of(change.line));
  };
  const Effect* best = nullptr;
  for (const Effect& effect : helpful_) {
    if (effect.passes_all() && (!best || order(effect) < order(*best))) best = &effect;
  }
  return best;
}

void ChangeTrials::refute(const Effect& candidate, std::optional<ObservedCase> observation) {
  Effect& refuted = helpful_[&candidate - helpful_.data()];
  const bool was_failing = observation && observation->fails;
  ++(was_failing ? refuted.failing : refuted.passing);
  refuted.broken += was_failing ? 0 : 1;
  if (!observation) return;
  MutantRunner runner = make_runner();
  if (mutator_->probed()) {
    observation->traced =
        runner.run({.switched = mutator_->probed()}, observation->test, ample_steps);
  }
  for (Effect& effect : helpful_) {
    if (time_until(deadline_).count() == 0) break;
    if (effect.passes_all()) weigh_on(runner, effect, *observation);
  }
  // It was hard to find, so it is likely to be hard to pass.
  const std::ptrdiff_t position =
      observation->test.input.size() <= kibibytes(1) ? 1 : std::ssize(observations_);
  observations_.insert(observations_.begin() + position, std::move(*observation));
}

const Effect* ChangeTrials::best_step() {
  MutantRunner runner = make_runner();
  const auto shortfall = [&](const Effect& effect) {
    return std::pair(effect.broken == 0 ? -effect.merit() : 0,
                     extent_of(mutator_->parsed().source, effect.mutant.change));
  };
  // Each that leads is weighed on every case, until one that has been still does.
  for (std::vector<const Effect*> weighed; time_until(deadline_).count() > 0;) {
    const auto best = std::ranges::min_element(helpful_, {}, shortfall);
    if (best == helpful_.end() || best->broken > 0) break;
    if (std::count(weighed.begin(), weighed.end(), &*best) > 0) return &*best;
    weighed.push_back(&*best);
    *best = {best->mutant};
    for (const ObservedCase& one : observations_) {
      if (best->broken == 0) weigh_on(runner, *best, one);
    }
  }
  return nullptr;
}

std::vector<SuspectLine> ChangeTrials::suspects(std::span<const Cause> causes) const {
  return rank_lines(coverage_, helpful_, causes);
}

}  // namespace gauntlet
