#pragma once

#include "generator/snake/facts.hpp"
#include "generator/steer/recipe.hpp"

namespace gauntlet::snake {

Recipes<Input> recipes();

}  // namespace gauntlet::snake
