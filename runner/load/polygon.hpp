#pragma once

#include "runner/load/problem_files.hpp"

namespace gauntlet {

/// Adds what Polygon's `problem.xml` says, if `files.folder` has one: limits, tests, programs and
/// solutions. UsageError for a broken file, and for a problem that would be misjudged.
void read_polygon_package(ProblemFiles& files);

}  // namespace gauntlet
