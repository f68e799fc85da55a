#pragma once

#include <compare>
#include <cstdint>

namespace gauntlet {

/// In clockwise order.
enum class Heading : std::uint8_t { north, east, south, west };

/// A square of a board as it is drawn: row 0 is the top, column 0 the left.
struct Cell {
  int row = 0;
  int column = 0;
  auto operator<=>(const Cell&) const = default;
};

}  // namespace gauntlet
