#pragma once

#include "generator/infer/infer.hpp"
#include "runner/load/loose_samples.hpp"
#include "runner/problem/problem.hpp"
#include "runner/search/search.hpp"
#include "runner/toolchain/toolchain.hpp"

namespace gauntlet {

/// Lets a guess ask a problem's reference, and adds what its source says of sizes. The source of
/// `submission`, which may be null, speaks where that is silent.
void add_programs(const Problem& problem, const Program* submission, FormatEvidence& evidence);

/// Whether an input sends the reference astray where no sample does: into memory that is not its
/// own, or that it never set. An answer that comes of that accuses no one.
IsIllegal derailing_of(const Problem& problem, const Toolchain& toolchain,
                       const std::vector<LooseSample>& samples);

}  // namespace gauntlet
