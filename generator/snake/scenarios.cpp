#include "generator/snake/scenarios.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <utility>

#include "generator/snake/limits.hpp"
#include "generator/snake/plot.hpp"
#include "generator/snake/route.hpp"
#include "generator/steer/sizes.hpp"

namespace gauntlet::snake {
namespace {

using Game = Specimen<Input>;

constexpr int turns_a_lap = 4;
constexpr int longest_length = most_apples + 1;

int board_side(Random& random, Size size, int least = shortest_side) {
  return sized(random, size, least, longest_side);
}

Gait any_gait(Random& random, int side) {
  const int longest = random.pick(std::array{2, 4, 12, side, side});
  Gait gait{edgy(random, 1, longest), edgy(random, 1, longest), random.one_in(3)};
  if (random.one_in(3)) gait.side = either_side(random);
  return gait;
}

/// Round and round a rectangle of `cells` cells, an even number, as far as the board has room.
Gait laps_of(Random& random, int cells, int side) {
  const int half = std::min(cells / 2, 2 * (side - 1));
  const int across = random.between(std::max(half - side + 1, 1), std::min(half, side) - 1);
  return {across, half - across, true, either_side(random)};
}

/// About `turns` turns: any way at first, and then once or more round a loop of `loop` cells.
Route looping_route(Random& random, int side, int turns, int loop, const Gait& opening) {
  const int looping = random.between(turns_a_lap - 1, std::max(turns_a_lap + 1, turns / 8));
  Route route(side);
  if (turns > looping) route.wander(random, turns - looping, opening);
  route.wander(random, looping, laps_of(random, loop, side));
  return route;
}

Route any_looping_route(Random& random, Size size) {
  const int side = board_side(random, size);
  const int turns = sized(random, size, turns_a_lap, most_turns);
  int loop = 2 * sized(random, size, 2, most_apples / 2);
  if (random.one_in(4)) loop += 2;
  return looping_route(random, side, turns, loop, any_gait(random, side));
}

/// `turns` turns, of which the last may face the wall at once.
Route open_route(Random& random, int side, int turns, const Gait& gait) {
  Route route(side);
  const bool blind = random.one_in(3);
  route.wander(random, blind ? turns - 1 : turns, gait);
  if (blind) route.turn(either_side(random));
  return route;
}

/// The game, now and then with apples that are never eaten and turns that are never made.
Input dressed(Random& random, Size size, const Plot& plot, const Finale& finale, int length,
              bool eager) {
  Input input = plot.game(random, finale, length, eager);
  const bool full = size == largest_size;
  if (full || (size > 0 && random.one_in(3))) {
    const int idle = std::min(sized(random, size, 1, most_apples), longest_length - length);
    plot.add_idle_apples(input, random, idle, finale.second);
  }
  if (!random.one_in(4)) random.shuffle(input.apples);
  if (full || input.turns.empty() || (size > 0 && random.one_in(4))) {
    const int late = sized(random, size, 1, most_turns);
    const int soon = std::min(finale.second + 2 * late, last_second);
    add_late_turns(input, random, late, finale.second, random.one_in(3) ? last_second : soon);
  }
  return input;
}

Input to_the_wall(Random& random, Size size, const Plot& plot) {
  const int length = edgy(random, 1, plot.wall().longest);
  return dressed(random, size, plot, plot.wall(), length, random.one_in(2));
}

/// Ends on the body if the route allows it, mostly at the last chance.
Input to_a_bite(Random& random, Size size, const Plot& plot, bool on_tail) {
  if (plot.bites().empty()) return to_the_wall(random, size, plot);
  const Finale bite = random.one_in(4) ? random.pick(plot.bites()) : plot.bites().back();
  const int length = on_tail ? bite.shortest : edgy(random, bite.shortest, bite.longest);
  return dressed(random, size, plot, bite, length, random.one_in(3));
}

/// As long as the route allows.
Input to_the_limit(Random& random, Size size, const Plot& plot) {
  const bool bites = !plot.bites().empty() && random.one_in(2);
  const Finale finale = bites ? plot.bites().back() : plot.wall();
  return dressed(random, size, plot, finale, finale.longest, true);
}

Input to_any_end(Random& random, Size size, const Plot& plot) {
  if (random.one_in(3)) return to_the_wall(random, size, plot);
  if (random.one_in(3)) return to_the_limit(random, size, plot);
  return to_a_bite(random, size, plot, !random.one_in(3));
}

Input quickest_end(Random& random, Size size) {
  Route route(board_side(random, size));
  route.wander(random, 0, {});
  if (route.size() > shortest_side || random.one_in(2)) route.turn(Side::left);
  return to_the_wall(random, size, Plot(std::move(route)));
}

Input wall_game(Random& random, Size size) {
  const int side = board_side(random, size);
  const int turns =
      random.one_in(3) ? random.between(1, turns_a_lap) : sized(random, size, 2, most_turns);
  return to_the_wall(random, size, Plot(open_route(random, side, turns, any_gait(random, side))));
}

template <bool on_tail>
Input bite_game(Random& random, Size size) {
  return to_a_bite(random, size, Plot(any_looping_route(random, size)), on_tail);
}

Input tight_game(Random& random, Size size) {
  return to_the_limit(random, size, Plot(any_looping_route(random, size)));
}

/// Goes on round its loop, over the cells of the apples.
Input lapping_game(Random& random, Size size) {
  Route route = any_looping_route(random, size);
  const Gait onward = any_gait(random, route.size());
  if (size > 0) route.wander(random, random.between(0, turns_a_lap), onward);
  return to_any_end(random, size, Plot(std::move(route)));
}

Input back_to_start(Random& random, Size size) {
  Route route(board_side(random, size));
  Gait lap = laps_of(random, 2 * sized(random, size, 2, most_apples / 2), route.size());
  lap.side = Side::right;
  if (random.one_in(3) && (lap.across + 1) * (lap.down + 1) <= most_apples) {
    route.tour(random, lap.down + 1, lap.across + 1);
    route.wander(random, 1, lap);
  } else {
    route.wander(random, turns_a_lap - 1, lap);
  }
  const Plot plot(std::move(route));
  if (plot.bites().empty()) return to_the_wall(random, size, plot);
  return dressed(random, size, plot, plot.bites()[0], plot.bites()[0].longest, true);
}

/// Eats at every step of a tour of the board's corner.
Input glutton_on(Random& random, Size size, int side, int toured_side) {
  Route route(side);
  route.tour(random, toured_side, toured_side);
  if (!random.one_in(3)) route.turn(either_side(random));
  const Plot plot(std::move(route));
  const Finale end = plot.bites().empty() ? plot.wall() : plot.bites()[0];
  return dressed(random, size, plot, end, end.longest, true);
}

Input filling_game(Random& random, Size size) {
  const int side = sized(random, size, shortest_side, 10);
  return glutton_on(random, size, side, side);
}

Input longest_game_in_cells(Random& random, Size size) {
  constexpr int least_side = 11;
  if (random.one_in(4))
    return glutton_on(random, size, board_side(random, size, least_side), least_side);
  const int side = board_side(random, size, 3 * least_side);
  const int turns = sized(random, size, turns_a_lap, most_turns);
  const int loop = most_apples + 2 * random.between(0, 1);
  return to_the_limit(random, size, Plot(looping_route(random, side, turns, loop, {side, side})));
}

Input early_end(Random& random, Size size) {
  const Size brief = random.between(0, size);
  Input input = random.one_in(4)   ? quickest_end(random, brief)
                : random.one_in(2) ? wall_game(random, brief)
                                   : bite_game<false>(random, brief);
  add_late_turns(input, random, sized(random, size, 1, most_turns), solve(input), last_second);
  if (random.one_in(2)) input.turns.back().second = last_second;
  return input;
}

Input spinning_game(Random& random, Size size) {
  const int side = board_side(random, random.between(0, size));
  const int turns = sized(random, size, 2 * turns_a_lap + 2, most_turns);
  Gait gait = any_gait(random, side);
  gait.side = either_side(random);
  Route route(side);
  // The first turn that has room is to the right, and leaves room for left turns only mid-board.
  route.wander(random, 1, {side / 2, side / 2, true});
  route.wander(random, turns - 1, gait);
  return to_any_end(random, size, Plot(std::move(route)));
}

/// Runs from wall to wall, or nearly.
Input long_game_on(Random& random, Size size, int side, int turns) {
  const Gait wall_to_wall{side, side, true};
  if (random.one_in(2)) {
    return to_the_wall(random, size, Plot(open_route(random, side, turns, wall_to_wall)));
  }
  const Gait gait{side - random.between(1, 4), side - random.between(1, 4), true,
                  either_side(random)};
  const int loop = 2 * edgy(random, 2, most_apples / 2 + 1);
  return to_any_end(random, size, Plot(looping_route(random, side, turns, loop, gait)));
}

Input long_game(Random& random, Size size) {
  const int side = board_side(random, size, longest_side / 2);
  return long_game_on(random, size, side, sized(random, size, most_turns / 2, most_turns));
}

Input largest_game(Random& random, Size) {
  if (random.one_in(4)) return long_game_on(random, largest_size, longest_side, most_turns);
  const int loop = 2 * edgy(random, 2, most_apples / 2 + 1);
  const Gait opening{longest_side, longest_side};
  return to_any_end(random, largest_size,
                    Plot(looping_route(random, longest_side, most_turns, loop, opening)));
}

constexpr auto all_recipes = std::to_array<Recipe<Input>>({
    {"each-wall", "it ends at a wall after some turns", wall_game,
     [](const Game& game) {
       return game.facts.ending == Ending::wall && game.facts.turns_made > 0;
     }},
    {"start-cell", "the head lands on (1, 1) before the tail has ever moved", back_to_start,
     [](const Game& game) {
       return game.facts.ending == Ending::tail && game.facts.length == game.facts.seconds;
     }},
    {"near-miss", "the head enters a cell that the tail left one second before", tight_game,
     [](const Game& game) { return game.facts.near_miss; }},
    {"immediate-wall", "the game ends in second 2, the earliest possible", quickest_end,
     [](const Game& game) { return game.facts.seconds == 2; }},
    {"tail-chase", "the head lands on the very cell that the tail was about to leave",
     bite_game<true>, [](const Game& game) { return game.facts.ending == Ending::tail; }},
    {"apple-revisit",
     "the head returns to an eaten apple's cell, and growing again would change the answer",
     lapping_game, [](const Game& game) { return eating_twice_matters(game.input, game.facts); }},
    {"unused-turns", "the game ends with turns still to come, up to second 10000", early_end,
     [](const Game& game) { return game.facts.turns_made < std::ssize(game.input.turns); }},
    {"self-collision", "the head lands on the body", bite_game<false>,
     [](const Game& game) { return game.facts.ending != Ending::wall; }},
    {"full-board", "the body fills the board", filling_game,
     [](const Game& game) { return game.facts.length == game.input.size * game.input.size; }},
    {"spinning", "the turns add up to two full circles or more, one way or the other",
     spinning_game,
     [](const Game& game) { return std::abs(game.facts.net_rotation) >= 2 * turns_a_lap; }},
    {"longest-snake", "the snake grows to 101 cells", longest_game_in_cells,
     [](const Game& game) { return game.facts.length == longest_length; }, 50},
    {"long-game", "the game lasts thousands of seconds, up to 10000", long_game,
     [](const Game& game) { return game.facts.seconds >= 2000; }, 60},
    {"largest", "100 apples on the largest board, crossed from wall to wall with all 100 turns",
     largest_game,
     [](const Game& game) {
       return game.input.apples.size() == most_apples && game.facts.turns_made == most_turns &&
              game.facts.furthest == Cell{longest_side - 1, longest_side - 1};
     },
     60},
});

}  // namespace

Recipes<Input> recipes() { return all_recipes; }

}  // namespace gauntlet::snake
