#pragma once

#include <string>
#include <vector>

#include "runner/language/parsed_source.hpp"

namespace gauntlet {

/// A source that tells a `GauntletObserver` what it does, for a runtime that has no way to.
struct ProbedSource {
  std::string text;        ///< Each line is where it was.
  std::vector<int> lines;  ///< Of each probe.
};

/// Puts `hit(probe)` before each statement of a language with braces. `with_comparisons` also
/// passes their operands through `left(site, value)` and `right(site, value)`.
ProbedSource probed_source(const ParsedSource& parsed, bool with_comparisons);

}  // namespace gauntlet
