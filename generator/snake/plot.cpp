#include "generator/snake/plot.hpp"

#include <algorithm>
#include <utility>

#include "generator/snake/limits.hpp"
#include "generator/steer/sizes.hpp"

namespace gauntlet::snake {

Plot::Plot(Route route) : route_(std::move(route)) {
  constexpr std::int16_t never = -1;
  route_.run_out();
  const std::vector<Cell>& cells = route_.cells();
  Grid<std::int16_t> last_visit(route_.size(), route_.size(), never);
  last_visit[start_cell] = 0;
  loops_.resize(cells.size());
  int longest = 1;
  for (int second = 1; second < std::ssize(cells); ++second) {
    const int before = std::exchange(last_visit[cells[second]], static_cast<std::int16_t>(second));
    if (before == never) {
      longest = std::min(longest + 1, most_apples + 1);
      continue;
    }
    const int loop = loops_[second] = second - before;
    if (loop > longest) continue;
    bites_.push_back({second, loop, longest});
    longest = loop - 1;
  }
  wall_ = {static_cast<int>(cells.size()), 1, longest};
}

Input Plot::game(Random& random, const Finale& finale, int length, bool eager) const {
  std::vector<Cell> fresh;  // In the order of first visits.
  std::vector<int> meals;   // Places in `fresh`, each as early as the snake can survive.
  for (int second = 1; second < finale.second; ++second) {
    if (const int loop = loops_[second]; loop == 0) {
      if (std::ssize(meals) < length - 1) meals.push_back(static_cast<int>(fresh.size()));
      fresh.push_back(route_.cells()[second]);
    } else if (std::ssize(meals) > loop - 2) {
      meals.resize(loop - 2);
    }
  }

  // To eat later is always safe.
  if (!eager) {
    int latest = static_cast<int>(fresh.size()) - 1;
    const int spacing = random.one_in(3) ? 0 : 2 * latest / length;
    for (auto left = meals.size(); left > 0; --left) {
      int& meal = meals[left - 1];
      meal = edgy(random, std::max(meal, latest - spacing), latest);
      latest = meal - 1;
    }
  }

  Input input{route_.size()};
  for (const int meal : meals) input.apples.push_back(apple_at(fresh[meal]));
  for (const Turn& turn : route_.turns()) {
    if (turn.second < finale.second) input.turns.push_back(turn);
  }
  return input;
}

void Plot::add_idle_apples(Input& input, Random& random, int count, int second) const {
  if (count <= 0) return;
  Grid<std::uint8_t> taken(input.size, input.size);
  for (int i = 0; i < second; ++i) taken[route_.cells()[i]] = 1;
  for (int tries = 4 * count; tries > 0 && count > 0; --tries) {
    // Beside the route and mirrored from it, where a program that misplaces apples eats them.
    const Cell passed = route_.cells()[random.between(0, second - 1)];
    Cell cell{edgy(random, 0, input.size - 1), edgy(random, 0, input.size - 1)};
    if (random.one_in(3)) cell = ahead(passed, random.pick(all_headings));
    if (random.one_in(4)) cell = {passed.column, passed.row};
    if (!taken.contains(cell) || std::exchange(taken[cell], 1) != 0) continue;
    input.apples.push_back(apple_at(cell));
    --count;
  }
}

void add_late_turns(Input& input, Random& random, int count, int second, int latest) {
  if (!input.turns.empty()) second = std::max(second, input.turns.back().second + 1);
  count = std::min({count, most_turns - static_cast<int>(input.turns.size()), latest - second + 1});
  for (; count > 0; --count) {
    const int spare = (latest - second + 1 - count) / count;
    second += edgy(random, 0, spare);
    input.turns.push_back({second++, either_side(random)});
  }
}

}  // namespace gauntlet::snake
