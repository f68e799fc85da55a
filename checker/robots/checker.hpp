#pragma once

#include <vector>

#include "checker/checker.hpp"

namespace gauntlet::robots {

/// Finds no fault: the format says everything about a robots input.
Rule rule();

/// The known misreadings of the statement.
std::vector<Mistake> mistakes();

Checker checker();

}  // namespace gauntlet::robots
