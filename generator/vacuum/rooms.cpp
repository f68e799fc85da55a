#include "generator/vacuum/rooms.hpp"

#include <algorithm>
#include <array>
#include <utility>
#include <vector>

#include "generator/steer/sizes.hpp"

namespace gauntlet::vacuum {

Cell inner_cell(const Room& room, Random& random) {
  return {edgy(random, 1, room.rows() - 2), edgy(random, 1, room.columns() - 2)};
}

int floor_neighbours(const Room& room, Cell cell) {
  int floor = 0;
  for (const Heading side : all_headings) floor += room[ahead(cell, side)] != Square::wall ? 1 : 0;
  return floor;
}

Room open_room(int rows, int columns) {
  Room room(rows, columns, Square::wall);
  for (int row = 1; row < rows - 1; ++row) {
    std::fill_n(&room[{row, 1}], columns - 2, Square::dirty);
  }
  return room;
}

void scatter_walls(Room& room, Random& random, int share) {
  room.for_each_cell([&](Cell cell) {
    if (static_cast<std::uint8_t>(random.next()) < share) room[cell] = Square::wall;
  });
}

void add_pillars(Room& room, int spacing) {
  for (int row = 2; row < room.rows(); row += 2) {
    for (int column = room.columns() - 2; column > 0; column -= spacing) {
      room[{row, column}] = Square::wall;
    }
  }
}

void furnish(Room& room, Random& random, int pieces) {
  while (pieces-- > 0) {
    const Cell corner = inner_cell(room, random);
    const Heading along = random.pick(all_headings);
    const int length = random.between(1, std::max(room.rows(), room.columns()) / 2);
    const int depth = random.one_in(3) ? random.between(1, (length + 1) / 2) : 1;
    for (int i = 0; i < length * depth; ++i) {
      const Cell cell = ahead(ahead(corner, along, i % length), turned_right(along), i / length);
      if (room.contains(cell)) room[cell] = Square::wall;
    }
  }
}

void dig(Room& room, Random& random, Cell from, bool branches) {
  const int straightness = random.pick(std::array{1, 2, 4, 64});
  const auto can_dig = [&](Cell cell) {
    return !room.on_border(cell) && room[cell] == Square::wall && floor_neighbours(room, cell) == 1;
  };
  Heading heading = random.pick(all_headings);
  room[from] = Square::dirty;
  for (std::vector<Cell> trail{from}; !trail.empty();) {
    if (random.one_in(straightness)) heading = random.pick(all_headings);
    const int way = random.one_in(2) ? 1 : -1;
    const std::array choices{heading, turned_right(heading, way), turned_left(heading, way),
                             reversed(heading)};
    const auto open = std::ranges::find_if(
        choices, [&](Heading choice) { return can_dig(ahead(trail.back(), choice)); });
    if (open == choices.end()) {
      if (!branches) return;
      trail.pop_back();
      continue;
    }
    heading = *open;
    trail.push_back(ahead(trail.back(), heading));
    room[trail.back()] = Square::dirty;
  }
}

Input with_robot(Room room, Random& random) {
  const Cell start = inner_cell(room, random);
  room[start] = Square::dirty;
  return {std::move(room), start, random.pick(all_headings)};
}

}  // namespace gauntlet::vacuum
