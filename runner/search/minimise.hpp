#pragma once

#include <chrono>
#include <cstdint>
#include <functional>

#include "runner/search/prober.hpp"

namespace gauntlet {

struct MinimiseOptions {
  std::uint64_t seed = 0;
  int runs = 1000;
  std::chrono::milliseconds time = std::chrono::seconds(20);
  /// Told of the runs so far and the size of the best input. May be empty.
  std::function<void(int runs, std::uint64_t bytes)> on_progress;
};

/// The smallest input found on which the program fails as it did in `failure`. Whatever keeps it
/// from shrinking fully, an interrupt included, is told in the counterexample's note.
Counterexample minimise(const Problem& problem, const Contestant& contestant, WarmTrust& trust,
                        const Judgement& failure, const MinimiseOptions& options);

}  // namespace gauntlet
