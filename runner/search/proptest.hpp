#pragma once

#include <cstdint>
#include <optional>

#include "runner/search/prober.hpp"
#include "runner/search/properties.hpp"

namespace gauntlet {

struct ProptestOptions {
  std::uint64_t seed = 0;
  std::optional<int> runs;  ///< Inputs for each property; by default fewer where runs are cold.
};

/// Checks one property and adds what was found to `result`. The first to be falsified gives the
/// verdict and, if the reference disagrees too, the counterexample.
void test_property(const Problem& problem, const Contestant& contestant, WarmTrust& trust,
                   const Property& property, const ProptestOptions& options,
                   SubmissionResult& result);

}  // namespace gauntlet
