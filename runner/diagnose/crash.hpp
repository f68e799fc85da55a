#pragma once

#include <optional>

#include "runner/diagnose/diagnose.hpp"

namespace gauntlet {

/// The fault and the user's own line that a sanitizer's report or a traceback names.
std::optional<Cause> read_crash(const Program& program, const Run& run);

/// Runs the suspect on `input`, as a sanitizer build if it is C or C++, and reads any fault.
std::optional<Cause> find_crash(const Suspect& suspect, const Content& input);

}  // namespace gauntlet
