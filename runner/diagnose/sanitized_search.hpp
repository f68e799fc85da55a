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

/// Runs `inputs`, on which the ordinary build passes, with `checked` for a second or two. The first
/// fault is shrunk, and becomes a warning and one of `faults`.
void find_hidden_fault(const BuiltSubmission& built, const Contestant& checked,
                       const std::vector<Content>& inputs, std::vector<Cause>& faults,
                       std::vector<std::string>& warnings);

}  // namespace gauntlet
