#pragma once

#include "generator/infer/infer.hpp"
#include "runner/problem/problem.hpp"
#include "runner/toolchain/program.hpp"

namespace gauntlet {

/// Lets a guess ask a problem's reference, and adds what its source says of sizes. The source of
/// `submission`, which may be null, speaks where that is silent.
void add_programs(const Problem& problem, const Sandbox& sandbox, const Program* submission,
                  FormatEvidence& evidence);

}  // namespace gauntlet
