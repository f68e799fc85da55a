#pragma once

#include <functional>
#include <vector>

#include "runner/search/search.hpp"

namespace gauntlet {

struct BreakingCase {
  TestCase test;                  ///< Named after the scenario that it was shrunk from.
  std::vector<Verdict> verdicts;  ///< By contestant, from cold runs.
  std::vector<bool> flaky;  ///< By contestant: it failed this case in its search, but not again.
};

/// Told that `done` of `total` steps are behind.
using StepProgress = std::function<void(std::size_t done, std::size_t total)>;

/// Searches against each contestant, then picks a few of the finds, shortest first, that between
/// them break every contestant that any find breaks.
std::vector<BreakingCase> find_breaking_set(const Problem& problem,
                                            const std::vector<Contestant>& contestants,
                                            const SearchOptions& options,
                                            const StepProgress& on_progress);

}  // namespace gauntlet
