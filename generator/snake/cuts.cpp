#include "generator/snake/cuts.hpp"

#include <algorithm>
#include <cstdlib>
#include <numeric>

#include "generator/snake/limits.hpp"
#include "reference/snake/snake.hpp"

namespace gauntlet::snake {
namespace {

// The format cannot know that seconds measure distance: each cut here moves the turns in time.

/// The seconds that end in a turn.
std::vector<Event> corners_of(const Input& input) {
  std::vector<Event> corners = events(input);
  std::erase_if(corners, [](const Event& event) { return !event.turn; });
  return corners;
}

/// By row and by column: 1 if the line stays, 0 if it goes.
struct Lines {
  std::vector<int> rows;
  std::vector<int> columns;
};

Lines lines_in_use(const Input& input, const std::vector<Event>& corners) {
  Lines used{std::vector<int>(input.size), std::vector<int>(input.size)};
  const auto use = [&](Cell cell) { used.rows[cell.row] = used.columns[cell.column] = 1; };
  use(start_cell);
  for (const Apple apple : input.apples) use(cell_of(apple));
  for (const Event& corner : corners) use(corner.head);
  return used;
}

/// The same route on just the lines in `kept`, which include those in use.
Input squeezed(Input input, const std::vector<Event>& corners, Lines kept) {
  std::partial_sum(kept.rows.begin(), kept.rows.end(), kept.rows.begin());
  std::partial_sum(kept.columns.begin(), kept.columns.end(), kept.columns.begin());
  const auto moved = [&](Cell cell) {
    return Cell{kept.rows[cell.row] - 1, kept.columns[cell.column] - 1};
  };
  input.size = std::max({kept.rows.back(), kept.columns.back(), shortest_side});
  for (Apple& apple : input.apples) apple = apple_at(moved(cell_of(apple)));

  Cell from = start_cell;
  int second = 0;
  int saved = 0;
  for (std::size_t i = 0; i < input.turns.size(); ++i) {
    if (i < corners.size()) {
      const Cell to = moved(corners[i].head);
      second += std::abs(to.row - from.row) + std::abs(to.column - from.column);
      saved = input.turns[i].second - second;
      from = to;
    }
    input.turns[i].second -= saved;
  }
  return input;
}

/// Takes out rows and columns that the snake only crosses: all, then each run of them, then one
/// line of each run.
void squeeze(const Document& best, const Offer& offer) {
  const Input input = from_document(best);
  const std::vector<Event> corners = corners_of(input);
  const Lines used = lines_in_use(input, corners);
  const auto gains = [&](const Lines& kept) {
    return offer(to_document(squeezed(input, corners, kept)));
  };
  if (gains(used)) return;
  const Lines all{std::vector(input.size, 1), std::vector(input.size, 1)};
  for (const int longest : {input.size, 1}) {
    for (const auto axis : {&Lines::rows, &Lines::columns}) {
      const std::vector<int>& lines = used.*axis;
      for (auto gap = std::ranges::find(lines, 0); gap != lines.end();) {
        const auto gap_end = std::find(gap, lines.end(), 1);
        Lines kept = all;
        std::fill_n((kept.*axis).begin() + (gap - lines.begin()),
                    std::min<std::ptrdiff_t>(gap_end - gap, longest), 0);
        if (gains(kept)) return;
        gap = std::find(gap_end, lines.end(), 0);
      }
    }
  }
}

/// Goes straight from one turn to a later one that lies ahead and is approached the same way,
/// leaving out the laps and detours between them.
void cut_short(const Document& best, const Offer& offer) {
  const Input input = from_document(best);
  const std::vector<Event> corners = corners_of(input);
  for (int skipped = static_cast<int>(corners.size()) - 1; skipped > 0; --skipped) {
    for (int first = 0; first + skipped < std::ssize(corners); ++first) {
      const Event from = first == 0 ? Event{.head = start_cell} : corners[first - 1];
      const Event& to = corners[first + skipped];
      const int steps =
          std::abs(to.head.row - from.head.row) + std::abs(to.head.column - from.head.column);
      if (steps == 0 || to.heading != corners[first].heading ||
          ahead(from.head, to.heading, steps) != to.head) {
        continue;
      }
      Input shorter = input;
      const auto rest = shorter.turns.erase(shorter.turns.begin() + first,
                                            shorter.turns.begin() + first + skipped);
      const int saved = to.second - from.second - steps;
      std::for_each(rest, shorter.turns.end(), [&](Turn& turn) { turn.second -= saved; });
      if (offer(to_document(shorter))) return;
    }
  }
}

}  // namespace

std::vector<Pass> cuts() { return {{"cut the route short", cut_short}, {"squeeze", squeeze}}; }

}  // namespace gauntlet::snake
