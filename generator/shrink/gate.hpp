#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <string>
#include <unordered_set>
#include <vector>

#include "generator/generator.hpp"

namespace gauntlet {

/// Nearer to zero, or the positive one of two that are as near.
bool is_simpler(std::int64_t one, std::int64_t other);

/// The one way to become the best input: smaller, new, legal and still failing. It knows only text.
class Gate {
 public:
  /// Thrown by `offer` and `refuse` once the budget is spent.
  struct Closed {};
  /// The work of a run, measured in values that are made and checked without one.
  static constexpr std::int64_t values_per_run = 200'000;

  struct Candidate {
    std::string text;
    bool wins_a_tie = false;  ///< Whether it counts as smaller than a best input of its size.
    std::int64_t work = 0;    ///< What it costs if it gets no run.
    /// Asked last, since it may run a program of the user's.
    std::function<bool(const std::string&)> is_legal;
  };

  Gate(std::string failing, const StillFails& still_fails, const ShrinkBudget& budget);

  bool offer(Candidate candidate);
  /// Accounts for a candidate that was not worth offering.
  void refuse(std::int64_t work);

  /// Adds a pass, which offers candidates.
  void add_pass(std::function<void()> pass);
  /// Goes round the passes until none gains. False if one of them was stopped short.
  bool run_passes();

  const std::string& best() const { return best_; }
  int runs() const { return runs_; }
  /// The runs, plus the work of the candidates that needed none, measured in runs.
  std::int64_t effort() const { return runs_ + work_refused_ / values_per_run; }

 private:
  struct Turn {
    std::function<void()> pass;
    /// The effort that it may spend in vain before the others get their turn.
    std::int64_t patience = 12;
  };
  /// Ends the turn under way.
  struct TurnOver {
    bool is_finished = false;
  };

  bool take_turn(Turn& turn);
  void check_patience() const;
  /// Whether there is time only for the large gains, of which each pass should get its chance soon.
  bool is_coarse() const { return budget_.runs_are_costly && best_.size() > small_enough_to_read; }

  std::string best_;
  const StillFails& still_fails_;
  const ShrinkBudget& budget_;
  std::unordered_set<std::size_t> tried_;  ///< Hashes of texts.
  std::vector<Turn> turns_;
  const Turn* turn_ = nullptr;  ///< The one under way.
  std::int64_t effort_at_last_gain_ = 0;
  int gains_ = 0;
  int runs_ = 0;
  std::int64_t work_refused_ = 0;
};

}  // namespace gauntlet
