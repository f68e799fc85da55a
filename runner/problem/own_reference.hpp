#pragma once

#include "runner/problem/problem.hpp"
#include "runner/problem/problem_files.hpp"
#include "runner/toolchain/toolchain.hpp"

namespace gauntlet {

/// Sets `reference.solve` and `solve_warm` from the folder's reference, or else from an accepted
/// submission. With neither, it leaves them empty.
void add_reference(const ProblemFiles& files, const Toolchain& toolchain, Problem& problem);

}  // namespace gauntlet
