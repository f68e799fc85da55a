#pragma once

#include <functional>
#include <string>
#include <vector>

#include "checker/checker.hpp"
#include "generator/generator.hpp"

namespace gauntlet {

/// Offers a candidate to the shrinker's gate. True when it became the best input.
using Offer = std::function<bool(const Document& candidate)>;

/// A named way to make an input smaller. `best` is a copy; a pass that made progress is run again.
struct Pass {
  std::string name;
  std::function<void(Document best, const Offer&)> run;
};

/// What a problem adds to the passes that follow from its format. Each part may be empty.
struct ShrinkGuide {
  Rule rule;
  std::vector<Pass> passes;
  /// Legal inputs from tiny upwards, tried when they are smaller than the best so far.
  std::function<std::function<Document()>(std::uint64_t seed)> fresh_inputs;
};

/// Every candidate that reaches `still_fails` is legal, smaller than the best, and new.
Shrunk shrink(const Document& failing, const ShrinkGuide& guide, const StillFails& still_fails,
              const ShrinkBudget& budget);

}  // namespace gauntlet
