#pragma once

#include <string>
#include <vector>

#include "runner/load/problem_files.hpp"
#include "runner/problem/problem.hpp"
#include "runner/toolchain/toolchain.hpp"

namespace gauntlet {

/// Checks cases as a judge will. UsageError for an illegal input, and JudgeError for an answer that
/// the reference disputes. Returns notes on what only some judges would refuse.
std::vector<std::string> review_for_export(const Problem& problem, const ProblemFiles& source,
                                           const std::vector<TestCase>& cases,
                                           const Toolchain& toolchain);

}  // namespace gauntlet
