#pragma once

#include <vector>

#include "runner/diagnose/diagnose.hpp"
#include "runner/search/search.hpp"

namespace gauntlet {

/// Searches with `checked`, the sanitizer build of the suspect, while its ordinary build gives the
/// verdicts. A fault behind a right answer becomes a warning and one of `faults`.
SearchResult sanitized_search(const Suspect& suspect, const Program& checked,
                              const Contestant& checked_contestant, const SearchOptions& options,
                              std::vector<Cause>& faults);

}  // namespace gauntlet
