#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <unordered_set>

#include "checker/checker.hpp"
#include "generator/generator.hpp"

namespace gauntlet {

/// Nearer to zero, or the positive one of two that are as near.
bool is_simpler(std::int64_t one, std::int64_t other);

/// The one way to become the best input: smaller, new, legal and still failing.
///
/// Smaller means fewer bytes, or as many with simpler values, compared field by field.
class Gate {
 public:
  /// Thrown by `offer` once the budget is spent.
  struct Closed {};

  Gate(Document failing, const Rule& rule, const StillFails& still_fails,
       const ShrinkBudget& budget);

  bool offer(const Document& candidate);

  const Document& best() const { return best_; }
  const std::string& best_text() const { return best_text_; }
  int runs() const { return runs_; }
  /// The runs, plus the work of the candidates that needed none, measured in runs.
  std::int64_t effort() const { return runs_ + values_refused_ / values_per_run; }

 private:
  static constexpr std::int64_t values_per_run = 200'000;

  bool deserves_a_run(const Document& candidate, std::string& text);

  Document best_;
  std::string best_text_;
  const Rule& rule_;
  const StillFails& still_fails_;
  const ShrinkBudget& budget_;
  std::unordered_set<std::size_t> tried_;  ///< Hashes of texts.
  int runs_ = 0;
  std::int64_t values_refused_ = 0;
};

}  // namespace gauntlet
