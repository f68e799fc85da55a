#include "generator/vacuum/relations.hpp"

#include <algorithm>

#include "generator/steer/sizes.hpp"
#include "generator/vacuum/changes.hpp"
#include "generator/vacuum/limits.hpp"
#include "generator/vacuum/rooms.hpp"

namespace gauntlet::vacuum {
namespace {

using Changed = std::optional<Relation::Changed>;

Changed unless_same(const Input& changed, const Input& input) {
  if (changed == input) return std::nullopt;
  return {{to_text(changed)}};
}

Changed rotate_room(std::string_view text, Random& random) {
  return {{to_text(rotated(parse(text), random.between(1, 3)))}};
}

Changed pad_room(std::string_view text, Random& random) {
  const Input input = parse(text);
  // Mostly a little, so that a falsified pair stays easy to read.
  const int most = random.one_in(8) ? longest_side : 2;
  const int rows = edgy(random, 0, std::min(most, longest_side - input.room.rows()));
  const int columns = edgy(random, 0, std::min(most, longest_side - input.room.columns()));
  const Cell first{-edgy(random, 0, rows), -edgy(random, 0, columns)};
  const Cell last{first.row + input.room.rows() + rows - 1,
                  first.column + input.room.columns() + columns - 1};
  return unless_same(framed(input, first, last), input);
}

Changed wall_up_unreachable(std::string_view text, Random&) {
  const Input input = parse(text);
  Input walled{Room(input.room.rows(), input.room.columns(), Square::wall), input.start,
               input.heading};
  for (std::vector<Cell> open{input.start}; !open.empty();) {
    const Cell cell = open.back();
    open.pop_back();
    if (walled.room[cell] == input.room[cell]) continue;
    walled.room[cell] = Square::dirty;
    for (const Heading side : all_headings) open.push_back(ahead(cell, side));
  }
  return unless_same(walled, input);
}

}  // namespace

std::vector<Relation> relations() {
  return {
      {"rotate-room", "rotating the room keeps the answer", rotate_room},
      {"pad-room", "more wall around the room keeps the answer", pad_room},
      {"wall-up-unreachable", "walling up floor that cannot be reached keeps the answer",
       wall_up_unreachable},
  };
}

}  // namespace gauntlet::vacuum
