#pragma once

#include <vector>

#include "runner/load/loose_samples.hpp"
#include "runner/search/search.hpp"

namespace gauntlet {

/// Whether an input sends the reference astray where no sample does: into memory that is not its
/// own, or that it never set. An answer that comes of that accuses no one.
IsIllegal derailing_of(const Problem& problem, const Toolchain& toolchain,
                       const std::vector<LooseSample>& samples);

}  // namespace gauntlet
