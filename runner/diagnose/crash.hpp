#pragma once

#include <optional>

#include "runner/diagnose/diagnose.hpp"

namespace gauntlet {

/// The fault and the user's own line that a sanitizer's report or a traceback names.
std::optional<Cause> read_crash(const Program& program, const Run& run);

/// Runs the program on `input`, as a sanitizer build if it is C or C++, and reads any fault.
std::optional<Cause> find_crash(const BuiltSubmission& built, const Content& input);

/// The cause `large-array`, if an array is too large for the stack or for the memory limit.
std::optional<Cause> find_large_array(const BuiltSubmission& built, const Judgement& failure);

}  // namespace gauntlet
