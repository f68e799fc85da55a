#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <optional>
#include <string_view>

#include "runner/search/engine.hpp"
#include "runner/search/growth.hpp"

namespace gauntlet {

struct WorstOptions {
  std::uint64_t seed = 0;
  bool memory = false;                ///< Look for the most memory, and not the most time.
  std::optional<std::uint64_t> runs;  ///< On small inputs.
  std::optional<std::chrono::milliseconds> budget;
  int jobs = 1;
  std::function<void(std::string_view step)> on_step = [](std::string_view) {};
};

struct WorstCase {
  /// A cold run of the plain build, whose output is not judged. Nothing after an early interrupt.
  std::optional<Trial> costliest;
  Growing growing;
  std::uint64_t runs = 0;
  SearchSummary summary;
};

/// Searches small inputs for the shapes that cost most, grows them to the limits, and runs those
/// and the generator's own largest inputs cold. Where work cannot be counted, shapes are tried at
/// random.
WorstCase find_worst_case(const Problem& problem, const Contestant& contestant,
                          const WorstOptions& options);

}  // namespace gauntlet
