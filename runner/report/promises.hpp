#pragma once

#include <string>

#include "runner/result/results.hpp"

namespace gauntlet {

/// The table of a package's own submissions, and why any broke its promise. `report` has a
/// `package`.
std::string promises_to_terminal(const Report& report, bool colour);

}  // namespace gauntlet
