#pragma once

#include <vector>

#include "runner/diagnose/diagnose.hpp"
#include "runner/search/search.hpp"

namespace gauntlet {

/// A sanitizer build that stops at any fault, and spends no time on finding its line.
Program failing_fast(Program sanitized);

/// Searches with `checked`, such a build of the built, while its ordinary build gives the
/// verdicts. A fault behind a right answer becomes a warning and one of `faults`.
SearchResult sanitized_search(const BuiltSubmission& built, const Contestant& checked,
                              const SearchOptions& options, std::vector<Cause>& faults);

}  // namespace gauntlet
