#include "generator/snake/route.hpp"

#include <algorithm>

#include "generator/snake/limits.hpp"
#include "generator/steer/sizes.hpp"

namespace gauntlet::snake {
namespace {

Heading after_turn(Heading heading, Side side) {
  return side == Side::left ? turned_left(heading) : turned_right(heading);
}

/// A random path through every cell that starts eastwards from the top left.
std::vector<Cell> path_through_all(Random& random, int rows, int columns) {
  std::vector<Cell> path;
  for (int row = 0; row < rows; ++row) {
    for (int i = 0; i < columns; ++i) path.push_back({row, row % 2 == 0 ? i : columns - 1 - i});
  }
  // Joining the end to a neighbour and reversing what lay beyond it gives another such path.
  for (int changes = random.between(0, 2 * (rows + columns)); changes > 0; --changes) {
    const Cell beside_end = ahead(path.back(), random.pick(all_headings));
    const auto joint = std::find(path.begin() + 1, path.end(), beside_end);
    if (joint != path.end()) std::reverse(joint + 1, path.end());
  }
  return path;
}

}  // namespace

Side either_side(Random& random) { return random.one_in(2) ? Side::left : Side::right; }

void Route::wander(Random& random, int turns, const Gait& gait) {
  if (cells_.size() == 1) run(random, gait);
  for (; turns > 0 && turns_.size() < most_turns; --turns) {
    Side side = gait.side ? *gait.side : either_side(random);
    if (room_towards(after_turn(heading_, side)) == 0) {
      side = side == Side::left ? Side::right : Side::left;
    }
    turn(side);
    run(random, gait);
  }
}

void Route::tour(Random& random, int rows, int columns) {
  const std::vector<Cell> path = path_through_all(random, rows, columns);
  for (auto next = path.begin() + 1; next != path.end(); ++next) {
    if (*next != ahead(cells_.back(), heading_)) {
      if (turns_.size() == most_turns) return;
      turn(*next == ahead(cells_.back(), turned_left(heading_)) ? Side::left : Side::right);
    }
    go(1);
  }
}

void Route::turn(Side side) {
  if (turns_.size() == most_turns) return;
  turns_.push_back({static_cast<int>(cells_.size()) - 1, side});
  heading_ = after_turn(heading_, side);
}

void Route::run_out() { go(room_towards(heading_)); }

void Route::run(Random& random, const Gait& gait) {
  const bool along_row = heading_ == Heading::east || heading_ == Heading::west;
  const int longest = std::min(along_row ? gait.across : gait.down, room_towards(heading_));
  go(gait.steady ? longest : edgy(random, 1, longest));
}

void Route::go(int steps) {
  const Cell from = cells_.back();
  for (int step = 1; step <= steps; ++step) cells_.push_back(ahead(from, heading_, step));
}

int Route::room_towards(Heading heading) const {
  const Cell head = cells_.back();
  switch (heading) {
    case Heading::north: return head.row;
    case Heading::east: return size_ - 1 - head.column;
    case Heading::south: return size_ - 1 - head.row;
    case Heading::west: return head.column;
  }
  return 0;
}

}  // namespace gauntlet::snake
