#pragma once

#include <vector>

#include "generator/shrink/shrink.hpp"

namespace gauntlet::vacuum {

/// The shrinking passes that need to know how the run goes.
std::vector<Pass> cuts();

}  // namespace gauntlet::vacuum
