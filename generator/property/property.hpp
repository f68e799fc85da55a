#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>

#include "generator/generator.hpp"

namespace gauntlet {

/// Whether a property holds on a legal input. The first false ends the search, so every later call
/// is made by the shrinker: return false then only for a failure of the same kind. The last input
/// that got false is the one reported.
using Holds = std::function<bool(const std::string& input)>;

struct PropertyOptions {
  std::uint64_t seed = 0;
  int runs = 100;
  int shrink_runs = 1000;
  /// Asked before each run of the shrinker; true ends it with the best so far. May be empty.
  std::function<bool()> should_stop;
};

struct PropertyOutcome {
  int runs = 0;                         ///< Before shrinking, the falsifying one included.
  std::optional<GeneratedInput> found;  ///< The first falsifying input.
  Shrunk shrunk;                        ///< What became of `found`, if there is one.
};

/// Has RapidCheck check `holds` on the inputs that `generator` explores, and shrink the first that
/// falsifies it. Runs on the calling thread, prints nothing and lets any exception through.
PropertyOutcome check_property(const Generator& generator, const Holds& holds,
                               const PropertyOptions& options);

}  // namespace gauntlet
