#pragma once

#include "runner/load/problem_files.hpp"

namespace gauntlet {

/// Warns of each file that is named almost as one that the problem lacks.
void note_near_misses(ProblemFiles& files);

}  // namespace gauntlet
