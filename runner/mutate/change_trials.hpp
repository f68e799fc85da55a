#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "runner/mutate/suspects.hpp"

namespace gauntlet {

/// Tries changes to one source on the cases at hand, and keeps those that help.
class ChangeTrials {
 public:
  /// `built` must outlive it. For `sanitized`, see `prepare`.
  ChangeTrials(const BuiltSubmission& built, std::vector<ObservedCase> observations, int jobs,
               Instant deadline, bool sanitized);

  void end_at(Instant deadline) { deadline_ = deadline; }

  /// Each of these tries one kind of change, as far as time allows.
  void try_code(Rarity rarity);
  void try_storage();
  void try_pairs();
  /// The likeliest changes among those that need a build of their own.
  void try_unswitched();

  /// The likeliest change that passes every case at hand, or null. It lasts until the next call.
  const Effect* best_candidate() const;
  /// The change that mends the most and breaks nothing, or null.
  const Effect* best_step();
  /// Adds a case on which a candidate failed, and weighs all candidates on it.
  void refute(const Effect& candidate, std::optional<ObservedCase> observation);

  /// Whether a failure shows in a build with probes, without which only plain builds can tell.
  bool has_faithful_failure() const;
  /// Builds the common changes and traces the cases anew. Sanitizers are slow, but make a fault of
  /// memory fail every time, so that a change which only hides it does not help.
  void prepare(bool sanitized);

  const Mutator& mutator() const { return *mutator_; }
  const std::vector<ObservedCase>& observations() const { return observations_; }
  std::vector<SuspectLine> suspects(std::span<const Cause> causes) const;
  std::uint64_t tried() const { return tried_; }

 private:
  void weigh_all(const std::vector<Mutant>& mutants, int first_cases);
  /// Those that pass any of the first failing cases. A mutant with its own build is not asked.
  std::vector<const Mutant*> screen(MutantRunner& runner, std::span<const Mutant> mutants,
                                    int first_cases) const;
  std::int64_t steps_for(const ObservedCase& observation) const;
  void weigh(MutantRunner& runner, Effect& effect, int first_cases) const;
  /// Counts the case in `effect`, unless it can tell nothing of that mutant.
  void weigh_on(MutantRunner& runner, Effect& effect, const ObservedCase& observation) const;
  double suspicion_of(int line) const;
  MutantRunner make_runner() const;

  const BuiltSubmission& built_;
  std::vector<ObservedCase> observations_;
  int jobs_;
  Instant deadline_;
  Limits limits_;
  std::int64_t usual_steps_ = 0;
  std::unique_ptr<Mutator> mutator_;
  std::map<int, double> coverage_;
  std::vector<Mutant> waiting_;  ///< Built or not, but not yet weighed.
  std::vector<Effect> helpful_;
  std::uint64_t tried_ = 0;
};

}  // namespace gauntlet
