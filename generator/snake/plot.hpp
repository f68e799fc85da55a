#pragma once

#include <cstdint>
#include <vector>

#include "generator/random.hpp"
#include "generator/snake/route.hpp"

namespace gauntlet::snake {

/// A way in which a game along a route can end.
struct Finale {
  int second = 0;
  int shortest = 1;  ///< The least length that ends so. For a bite, the head meets the very tail.
  int longest = 1;   ///< The greatest length that the snake can have reached alive.
};

/// Turns a route into games by choosing the apples.
///
/// The head survives its return to a cell if the snake is shorter than the loop since its last
/// visit, and it can eat only on a first visit. So one pass over the route tells every way to end.
class Plot {
 public:
  /// `route` is led on to the wall.
  explicit Plot(Route route);

  const std::vector<Finale>& bites() const { return bites_; }
  Finale wall() const { return wall_; }

  /// The game that ends in `finale` at a `length` that it allows. It has no idle apples, and no
  /// turns after the end, even if that leaves none. An `eager` snake eats as early as it can
  /// survive, so it misses its tail by one cell wherever a loop holds it back.
  Input game(Random& random, const Finale& finale, int length, bool eager) const;

  /// Adds up to `count` apples on cells that the head does not reach before `second`.
  void add_idle_apples(Input& input, Random& random, int count, int second) const;

 private:
  Route route_;
  std::vector<int> loops_;  ///< By second: the time since the last visit, or 0 on a first.
  std::vector<Finale> bites_;
  Finale wall_;
};

/// Adds up to `count` turns from `second` on, after those that `input` has and by `latest`.
void add_late_turns(Input& input, Random& random, int count, int second, int latest);

}  // namespace gauntlet::snake
