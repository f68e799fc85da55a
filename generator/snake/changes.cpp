#include "generator/snake/changes.hpp"

#include <algorithm>

#include "generator/snake/limits.hpp"
#include "generator/snake/plot.hpp"
#include "generator/steer/sizes.hpp"

namespace gauntlet::snake {
namespace {

/// Drops an apple, or puts one beside it, or both.
void change_an_apple(Input& input, Random& random) {
  const auto apple = somewhere_in(input.apples, random);
  const Cell beside = ahead(cell_of(*apple), random.pick(all_headings));
  const bool drops = random.one_in(2);
  if (drops) input.apples.erase(apple);
  if (!drops || random.one_in(2)) add_apple(input, beside);
}

/// Makes one straight run a second longer or shorter.
void stretch_a_run(Input& input, Random& random) {
  const auto first = somewhere_in(input.turns, random);
  const int before = first == input.turns.begin() ? 0 : (first - 1)->second;
  const int shift = random.one_in(2) ? 1 : -1;
  if (first->second + shift == before || input.turns.back().second + shift > last_second) return;
  std::for_each(first, input.turns.end(), [&](Turn& turn) { turn.second += shift; });
}

}  // namespace

bool add_apple(Input& input, Cell cell) {
  const bool on_board =
      std::min(cell.row, cell.column) >= 0 && std::max(cell.row, cell.column) < input.size;
  if (!on_board || cell == start_cell || input.apples.size() == most_apples ||
      std::ranges::count(input.apples, apple_at(cell)) > 0) {
    return false;
  }
  input.apples.push_back(apple_at(cell));
  return true;
}

Input mutated(Input input, Random& random) {
  if (!input.apples.empty() && random.one_in(3)) {
    change_an_apple(input, random);
    return input;
  }
  const int latest = std::min(input.turns.back().second + input.size, last_second);
  switch (random.between(0, 4)) {
    case 0: add_late_turns(input, random, random.between(1, 3), 1, latest); break;
    case 1: input.size = std::min(input.size + 1, longest_side); break;
    case 2: input.turns.back().side = either_side(random); break;
    default: stretch_a_run(input, random);
  }
  random.shuffle(input.apples);
  return input;
}

}  // namespace gauntlet::snake
