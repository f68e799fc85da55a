#pragma once

#include <chrono>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "generator/steer/pace.hpp"
#include "runner/search/engine.hpp"

namespace gauntlet {

/// With fewer different inputs compared than this, a search has tried next to nothing.
inline constexpr std::uint64_t fewest_telling_runs = 10;

/// Counts what a search has tried, and tells whether that is enough to mean anything.
class Effort {
 public:
  /// Counts into `summary`, which must outlive it.
  explicit Effort(SearchSummary& summary) : summary_(summary) {}

  void count(const Trial& trial);
  std::uint64_t runs() const { return runs_; }
  /// Whether the trusted program has failed on most of enough inputs to call the source unfit.
  bool mostly_dropped() const;

  /// Why the search tried next to nothing, with the cure; nothing if it tried enough, or all the
  /// inputs that there are. `making` is the time that it spent on making inputs.
  std::optional<std::string> shortfall(const Problem& problem,
                                       std::chrono::nanoseconds making) const;
  /// What weakened a search that still counts.
  std::vector<std::string> warnings() const;

 private:
  bool generator_ignores_seed() const;
  bool covers_the_format(const Problem& problem) const;

  SearchSummary& summary_;
  RecentInputs recent_;
  std::size_t latest_ = 0;  ///< A hash of the last input.
  std::uint64_t runs_ = 0;
  std::uint64_t compared_ = 0;  ///< Different inputs that had an answer.
  std::uint64_t echoes_ = 0;    ///< Inputs of an own generator that equal the one before.
};

}  // namespace gauntlet
