#pragma once

#include <vector>

#include "generator/random.hpp"
#include "reference/robots/robots.hpp"

namespace gauntlet::robots {

/// The board after quarter turns clockwise.
Input rotated(Input input, int times);

/// East and west change places, and so do left and right.
Input mirrored(Input input);

/// Robot `i + 1` becomes robot `numbers[i]`.
Input renumbered(const Input& input, const std::vector<int>& numbers);

/// A legal input that differs a little.
Input mutated(Input input, Random& random);

}  // namespace gauntlet::robots
