#pragma once

#include <vector>

#include "checker/checker.hpp"

namespace gauntlet::vacuum {

/// The border is all wall, and the robot starts on floor.
Rule rule();

/// The known misreadings of the statement.
std::vector<Mistake> mistakes();

Checker checker();

}  // namespace gauntlet::vacuum
