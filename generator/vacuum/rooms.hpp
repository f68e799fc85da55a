#pragma once

#include "generator/random.hpp"
#include "reference/vacuum/vacuum.hpp"

namespace gauntlet::vacuum {

using Room = Grid<Square>;

/// A cell that is not on the border.
Cell inner_cell(const Room& room, Random& random);
int floor_neighbours(const Room& room, Cell cell);

/// Nothing but floor inside the border.
Room open_room(int rows, int columns);

/// Makes wall of about `share` in 256 of the cells.
void scatter_walls(Room& room, Random& random, int share);

/// Adds a pillar every `spacing` cells of every second row, counting from the east wall.
void add_pillars(Room& room, int spacing);

/// Adds straight walls and solid blocks.
void furnish(Room& room, Random& random, int pieces);

/// Digs passages one cell wide from `from` into solid wall. They never meet, and they branch only
/// if `branches` is set.
void dig(Room& room, Random& random, Cell from, bool branches);

/// The robot, on any cell inside the border, which becomes floor.
Input with_robot(Room room, Random& random);

}  // namespace gauntlet::vacuum
