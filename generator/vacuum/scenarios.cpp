#include "generator/vacuum/scenarios.hpp"

#include <algorithm>
#include <array>
#include <utility>
#include <vector>

#include "generator/steer/sizes.hpp"
#include "generator/vacuum/changes.hpp"
#include "generator/vacuum/limits.hpp"
#include "generator/vacuum/rooms.hpp"

namespace gauntlet::vacuum {
namespace {

using Run = Specimen<Input>;

/// An open room, at least `rows` by `columns`.
Room sized_room(Random& random, Size size, int rows, int columns) {
  rows = sized(random, size, rows, longest_side);
  columns = sized(random, size, columns, longest_side);
  return open_room(rows, columns);
}

Room cluttered(Room room, Random& random) {
  if (random.one_in(3)) {
    furnish(room, random, random.between(1, (room.rows() + room.columns()) / 4));
  } else {
    scatter_walls(room, random, random.pick(std::array{2, 8, 16, 32, 48, 80}));
  }
  return room;
}

Input any_way_up(Input input, Random& random) {
  return rotated(std::move(input), random.between(0, 3));
}

template <int least_rows, int least_columns>
Input cluttered_room(Random& random, Size size) {
  Room room = sized_room(random, size, least_rows, least_columns);
  if (random.one_in(2)) room = open_room(room.columns(), room.rows());
  return with_robot(cluttered(std::move(room), random), random);
}

Input empty_room(Random& random, Size size) {
  return with_robot(sized_room(random, size, shortest_side, shortest_side), random);
}

Input walled_in(Random& random, Size size) {
  Input input = cluttered_room<shortest_side, shortest_side>(random, size);
  for (const Heading side : all_headings) input.room[ahead(input.start, side)] = Square::wall;
  return input;
}

/// Floor that the robot would leave dirty is wall from the beginning, which changes nothing.
Input all_cleaned(Random& random, Size size) {
  Input input = random.one_in(3) ? empty_room(random, size) : cluttered_room<3, 4>(random, size);
  Simulation robot(input);
  while (!robot.over()) robot.step();
  input.room.for_each_cell([&](Cell cell) {
    if (robot.room()[cell] == Square::dirty) input.room[cell] = Square::wall;
  });
  return input;
}

Input thin_room(Random& random, Size size) {
  const int rows = random.between(shortest_side, shortest_side + 1);
  Room room = open_room(rows, sized(random, size, shortest_side + 1, longest_side));
  if (random.one_in(2)) scatter_walls(room, random, 16);
  return any_way_up(with_robot(std::move(room), random), random);
}

/// The robot starts by going down a blind alley, and has to back out to clean the rest.
Input blind_alley(Random& random, Size size) {
  Room room = cluttered(sized_room(random, size, 3, 5), random);
  const int row = inner_cell(room, random).row;
  const int mouth = random.one_in(2) ? 1 : random.between(1, room.columns() / 3 + 1);
  const int end = room.columns() - 2 - (random.one_in(2) ? 0 : random.between(0, mouth - 1));
  for (int column = mouth + 1; column <= end; ++column) {
    room[{row - 1, column}] = room[{row + 1, column}] = room[{row, column + 1}] = Square::wall;
    room[{row, column}] = Square::dirty;
  }
  const Cell start{row, mouth};
  const Cell way_out =
      ahead(start, random.pick(std::array{Heading::north, Heading::south, Heading::west}));
  room[start] = Square::dirty;
  if (!room.on_border(way_out)) room[way_out] = Square::dirty;
  return any_way_up({std::move(room), start, Heading::south}, random);
}

Input past_the_start(Random& random, Size size) {
  return random.one_in(3) ? blind_alley(random, size) : cluttered_room<3, 5>(random, size);
}

/// Between pillars the robot backs up again and again.
Input with_dead_ends(Random& random, Size size) {
  if (random.one_in(2)) return cluttered_room<7, 7>(random, size);
  Room room = sized_room(random, size, 5, 6);
  add_pillars(room, random.between(2, 3));
  return any_way_up(with_robot(std::move(room), random), random);
}

/// With pillars an odd number of cells apart, a robot that starts just west of one near the corner
/// cleans lane after lane and backs along each.
Input colonnade(Random& random, Size size) {
  Room room = sized_room(random, size, 3, 6);
  const int spacing = random.pick(std::array{3, 5, 7});
  add_pillars(room, spacing);
  const int first = (room.columns() - 4) % spacing + 1;
  const int gaps = random.between(0, room.columns() / spacing / 4);
  const Cell start{1, random.one_in(4) ? inner_cell(room, random).column : first + gaps * spacing};
  return any_way_up({std::move(room), start, Heading::south}, random);
}

template <bool branches>
Input passages(Random& random, Size size) {
  const Room open = branches ? sized_room(random, size, 4, 5) : sized_room(random, size, 3, 5);
  Room room(open.rows(), open.columns(), Square::wall);
  Cell start = inner_cell(room, random);
  dig(room, random, start, branches);
  if (const Cell other = inner_cell(room, random); room[other] == Square::dirty) start = other;
  return any_way_up({std::move(room), start, random.pick(all_headings)}, random);
}

Input largest_room(Random& random, Size) {
  Room room = open_room(longest_side, longest_side);
  if (!random.one_in(4)) scatter_walls(room, random, random.between(1, 8));
  return with_robot(std::move(room), random);
}

int inner_area(const Room& room) { return (room.rows() - 2) * (room.columns() - 2); }

/// The most ways that lead on from one cell if all the floor is a tree, and otherwise 0.
int widest_fork(const Run& run) {
  const Room& room = run.input.room;
  int widest = 0;
  int link_ends = 0;
  std::vector<std::pair<Cell, Cell>> open{{run.input.start, run.input.start}};
  for (int reached = 1; !open.empty(); ++reached) {
    const auto [cell, parent] = open.back();
    open.pop_back();
    if (reached > run.facts.floor) return 0;
    const int ways = floor_neighbours(room, cell);
    widest = std::max(widest, ways);
    link_ends += ways;
    for (const Heading side : all_headings) {
      const Cell next = ahead(cell, side);
      if (next != parent && room[next] != Square::wall) open.emplace_back(next, cell);
    }
  }
  return link_ends == 2 * (run.facts.floor - 1) ? widest : 0;
}

constexpr auto all_recipes = std::to_array<Recipe<Input>>({
    {"full-clean", "every floor cell is cleaned", all_cleaned,
     [](const Run& run) { return run.facts.cleaned == run.facts.floor && run.facts.moves > 0; }},
    {"back-over-start", "it reverses across the starting cell, then cleans more", past_the_start,
     [](const Run& run) { return run.facts.backs_over_start; }},
    {"wall-behind", "it stops at an inner wall with floor beyond", cluttered_room<3, 5>,
     [](const Run& run) { return run.facts.floor_beyond_last_wall; }},
    {"partial-clean", "it stops with reachable floor still dirty", cluttered_room<4, 5>,
     [](const Run& run) { return run.facts.leaves_reachable_dirt; }},
    {"immediate-stop", "it stops without moving", walled_in,
     [](const Run& run) { return run.facts.moves == 0; }},
    {"long-reverse", "it backs along half the room or more, then cleans more", blind_alley,
     [](const Run& run) {
       const int length = std::max(run.input.room.rows(), run.input.room.columns()) - 2;
       return run.facts.longest_reverse >= std::max(length / 2, 2);
     }},
    {"corridor", "the floor is a single path, one cell wide", passages<false>,
     [](const Run& run) { return widest_fork(run) == 2; }},
    {"maze", "the floor is one cell wide, with branches and dead ends", passages<true>,
     [](const Run& run) { return widest_fork(run) > 2; }},
    {"empty-room", "there is no wall but the border", empty_room,
     [](const Run& run) { return run.facts.floor == inner_area(run.input.room); }},
    {"thin-room", "the floor is one or two cells across", thin_room,
     [](const Run& run) {
       return std::min(run.input.room.rows(), run.input.room.columns()) <= shortest_side + 1;
     }},
    {"many-reverses", "it backs out of more dead ends than half the room's length", with_dead_ends,
     [](const Run& run) {
       return 2 * run.facts.reverses > std::max(run.input.room.rows(), run.input.room.columns());
     },
     15},
    {"long-run", "it makes more moves than there are cells inside the border, and cleans on",
     colonnade,
     [](const Run& run) { return run.facts.moves_to_last_cleaning > inner_area(run.input.room); }},
    {"largest", "it cleans 1000 cells or more of the largest room, out to the last row and column",
     largest_room,
     [](const Run& run) {
       return run.facts.furthest == Cell{longest_side - 2, longest_side - 2} &&
              run.facts.cleaned >= 1000;
     },
     60},
});

}  // namespace

Recipes<Input> recipes() { return all_recipes; }

}  // namespace gauntlet::vacuum
