#pragma once

#include "generator/steer/recipe.hpp"
#include "generator/vacuum/facts.hpp"

namespace gauntlet::vacuum {

Recipes<Input> recipes();

}  // namespace gauntlet::vacuum
