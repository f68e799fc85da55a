#pragma once

#include "generator/random.hpp"
#include "reference/vacuum/vacuum.hpp"

namespace gauntlet::vacuum {

/// The room after quarter turns clockwise.
Input rotated(Input input, int times);

/// The part of the room, or of the solid wall around it, from `first` to `last`. Its border becomes
/// wall, and must lie around the start.
Input framed(const Input& input, Cell first, Cell last);

/// A legal input that differs a little.
Input mutated(Input input, Random& random);

}  // namespace gauntlet::vacuum
