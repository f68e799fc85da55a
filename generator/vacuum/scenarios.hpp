#pragma once

#include "generator/steer/family.hpp"
#include "generator/vacuum/facts.hpp"

namespace gauntlet::vacuum {

Families<Input> families();

}  // namespace gauntlet::vacuum
