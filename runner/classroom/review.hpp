#pragma once

#include "runner/result/results.hpp"

namespace gauntlet {

/// Adds what only a whole class shows: the tests to doubt, and the hand-ins that are identical.
void review_class(Report& report);

}  // namespace gauntlet
