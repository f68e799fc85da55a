#pragma once

#include "generator/random.hpp"
#include "reference/snake/snake.hpp"

namespace gauntlet::snake {

/// Adds an apple to the end of the list, unless that would be illegal.
bool add_apple(Input& input, Cell cell);

/// A legal input that differs a little.
Input mutated(Input input, Random& random);

}  // namespace gauntlet::snake
