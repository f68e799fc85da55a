#include "checker/vacuum/checker.hpp"

#include <fmt/format.h>

#include "checker/range.hpp"
#include "reference/vacuum/vacuum.hpp"

namespace gauntlet::vacuum {
namespace {

constexpr int start_line = 2;
constexpr int first_room_line = 3;

std::optional<Violation> fault_of_room(const Document& document) {
  const Input input = from_document(document);
  std::optional<Violation> gap;
  input.room.for_each_cell([&](Cell cell) {
    if (gap || !input.room.on_border(cell) || input.room[cell] == Square::wall) return;
    gap = {first_room_line + cell.row,
           fmt::format("cell ({}, {}) is 0, but must be 1: the room's border is all wall", cell.row,
                       cell.column)};
  });
  if (gap || input.room[input.start] == Square::dirty) return gap;
  return Violation{start_line, fmt::format("r and c name the wall at ({}, {}), but the robot must "
                                           "start on floor (rows and columns count from 0)",
                                           input.start.row, input.start.column)};
}

std::optional<std::string> impossible_count(std::string_view text, std::string_view output) {
  const Grid<Square> room = parse(text).room;
  int floor = 0;
  room.for_each_cell([&](Cell cell) { floor += room[cell] == Square::dirty ? 1 : 0; });
  return number_out_of_range(output, 1, floor, "from the start alone to all the floor");
}

}  // namespace

Rule rule() { return fault_of_room; }

Checker checker() {
  return {
      .validate = [](std::string_view saved) { return validate_input(format(), rule(), saved); },
      .out_of_range = impossible_count,
      .mistakes = mistakes()};
}

}  // namespace gauntlet::vacuum
