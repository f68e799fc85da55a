#pragma once

#include "generator/snake/facts.hpp"
#include "generator/steer/family.hpp"

namespace gauntlet::snake {

Families<Input> families();

}  // namespace gauntlet::snake
