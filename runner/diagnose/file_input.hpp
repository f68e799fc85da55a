#pragma once

#include <optional>
#include <string_view>

#include "runner/diagnose/other_runs.hpp"

namespace gauntlet {

/// The first line of `source`, from 1, that opens a file to read in place of standard input.
/// Comments and whatever lies under an #if do not count.
std::optional<int> line_opening_a_file(std::string_view source, const Syntax& syntax);

/// The cause `reads-a-file`, if the program took nothing from its input in `failure`, for some
/// other reason than an early crash.
std::optional<Cause> find_unread_input(const Program& program, const Judgement& failure,
                                       OtherRuns& others);

}  // namespace gauntlet
