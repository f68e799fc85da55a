#pragma once

#include <vector>

#include "generator/shrink/shrink.hpp"
#include "reference/format/format.hpp"

namespace gauntlet {

/// The passes that follow from the roles of a format's fields, those that gain most first.
std::vector<Pass> passes_for(const Format& format);

}  // namespace gauntlet
