#pragma once

#include "generator/robots/facts.hpp"
#include "generator/steer/recipe.hpp"

namespace gauntlet::robots {

Recipes<Input> recipes();

}  // namespace gauntlet::robots
