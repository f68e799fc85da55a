#pragma once

#include <memory>

#include "runner/load/problem_files.hpp"
#include "runner/problem/problem.hpp"

namespace gauntlet {

/// Sets a problem's reference, its test set and the check of the one against the other. All that
/// validates inputs and judges outputs must be set first.
void add_test_set(const std::shared_ptr<const ProblemFiles>& files, const Toolchain& toolchain,
                  Problem& problem);

}  // namespace gauntlet
