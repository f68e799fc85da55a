#pragma once

#include <vector>

#include "checker/checker.hpp"

namespace gauntlet::snake {

/// No apple lies on the starting cell.
Rule rule();

/// The known misreadings of the statement.
std::vector<Mistake> mistakes();

Checker checker();

}  // namespace gauntlet::snake
