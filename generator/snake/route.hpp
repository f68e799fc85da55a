#pragma once

#include <optional>
#include <vector>

#include "generator/random.hpp"
#include "reference/snake/snake.hpp"

namespace gauntlet::snake {

/// How a stretch of a route looks.
struct Gait {
  int across = 1;            ///< The longest straight run along a row.
  int down = 1;              ///< The same along a column.
  bool steady = false;       ///< Every run is that long, unless the wall comes first.
  std::optional<Side> side;  ///< Of every turn that has room; otherwise either.
};

/// Where the head goes, planned with no thought for the body. Apples come later, and decide at
/// which crossing of the route, if any, the snake is long enough to bite itself.
class Route {
 public:
  explicit Route(int size) : size_(size) {}

  /// A straight run after each of `turns` turns, and one before them at the start of a route.
  void wander(Random& random, int turns, const Gait& gait);
  /// Begins a route by passing once through every cell of the top left `rows` by `columns`, for as
  /// far as the turns of one input reach.
  void tour(Random& random, int rows, int columns);
  /// Turns whether there is room or not. Only `run_out` may follow.
  void turn(Side side);
  /// Ends the route by going straight on to the wall.
  void run_out();

  int size() const { return size_; }
  /// The head's cell after each second, from second 0.
  const std::vector<Cell>& cells() const { return cells_; }
  const std::vector<Turn>& turns() const { return turns_; }

 private:
  void run(Random& random, const Gait& gait);
  void go(int steps);
  int room_towards(Heading heading) const;

  int size_;
  std::vector<Cell> cells_{start_cell};
  std::vector<Turn> turns_;
  Heading heading_ = Heading::east;
};

Side either_side(Random& random);

}  // namespace gauntlet::snake
