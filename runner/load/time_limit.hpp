#pragma once

#include <chrono>
#include <vector>

#include "runner/load/problem_files.hpp"
#include "runner/problem/problem.hpp"
#include "runner/toolchain/toolchain.hpp"

namespace gauntlet {

/// Times the submissions that must not be too slow, and applies the package's rule to the slowest
/// run. Those that cannot be built here are left out; JudgeError when that leaves none.
std::chrono::milliseconds derived_time_limit(const ProblemFiles& files, const Problem& problem,
                                             const Toolchain& toolchain);

}  // namespace gauntlet
