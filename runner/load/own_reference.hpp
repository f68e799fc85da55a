#pragma once

#include "runner/load/problem_files.hpp"
#include "runner/problem/problem.hpp"
#include "runner/toolchain/toolchain.hpp"

namespace gauntlet {

/// Sets `reference.solve` and `solve_warm` from the folder's reference, or else from an accepted
/// submission. With neither, it leaves them empty. Before its first answer, it must pass the
/// `samples` of a package as `problem` judges them, or else JudgeError.
void add_reference(const ProblemFiles& files, const std::vector<TestCase>& samples,
                   const Toolchain& toolchain, Problem& problem);

}  // namespace gauntlet
