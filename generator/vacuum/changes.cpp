#include "generator/vacuum/changes.hpp"

#include <utility>

#include "generator/vacuum/rooms.hpp"

namespace gauntlet::vacuum {

Input rotated(Input input, int times) {
  while (times-- > 0) {
    const Room& room = input.room;
    const auto moved = [&](Cell cell) { return Cell{cell.column, room.rows() - 1 - cell.row}; };
    Input turned{Room(room.columns(), room.rows()), moved(input.start),
                 turned_right(input.heading)};
    room.for_each_cell([&](Cell cell) { turned.room[moved(cell)] = room[cell]; });
    input = std::move(turned);
  }
  return input;
}

Input framed(const Input& input, Cell first, Cell last) {
  Room room(last.row - first.row + 1, last.column - first.column + 1, Square::wall);
  room.for_each_cell([&](Cell cell) {
    const Cell source{cell.row + first.row, cell.column + first.column};
    if (!room.on_border(cell) && input.room.contains(source)) room[cell] = input.room[source];
  });
  return {std::move(room),
          {input.start.row - first.row, input.start.column - first.column},
          input.heading};
}

Input mutated(Input input, Random& random) {
  if (random.one_in(5)) return rotated(std::move(input), random.between(1, 3));
  if (random.one_in(4)) return with_robot(std::move(input.room), random);
  for (int flips = random.between(1, 3); flips > 0; --flips) {
    Square& square = input.room[inner_cell(input.room, random)];
    square = square == Square::wall ? Square::dirty : Square::wall;
  }
  input.room[input.start] = Square::dirty;
  return input;
}

}  // namespace gauntlet::vacuum
