#pragma once

#include "generator/robots/facts.hpp"
#include "generator/steer/family.hpp"

namespace gauntlet::robots {

Families<Input> families();

}  // namespace gauntlet::robots
