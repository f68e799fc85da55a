#include "generator/snake/relations.hpp"

#include <algorithm>

#include "generator/snake/changes.hpp"
#include "generator/snake/limits.hpp"
#include "generator/snake/plot.hpp"
#include "generator/steer/sizes.hpp"

namespace gauntlet::snake {
namespace {

using Changed = std::optional<Relation::Changed>;

Changed reorder_apples(std::string_view text, Random& random) {
  Input input = parse(text);
  if (input.apples.size() < 2) return std::nullopt;
  const std::vector<Apple> before = input.apples;
  while (input.apples == before) random.shuffle(input.apples);
  return {{to_text(input)}};
}

Changed append_turns(std::string_view text, Random& random) {
  Input input = parse(text);
  const std::size_t before = input.turns.size();
  const int end = solve(input);
  const int count = random.between(1, 3);
  const int soon = std::min(std::max(end, input.turns.back().second) + count, last_second);
  add_late_turns(input, random, count, end, random.one_in(2) ? soon : last_second);
  if (input.turns.size() == before) return std::nullopt;
  return {{to_text(input)}};
}

Changed add_idle_apple(std::string_view text, Random& random) {
  Input input = parse(text);
  Grid<std::uint8_t> entered(input.size, input.size);
  for (const Event& event : events(input)) {
    if (entered.contains(event.head)) entered[event.head] = 1;
  }
  std::vector<Cell> idle;
  entered.for_each_cell([&](Cell cell) {
    if (entered[cell] == 0) idle.push_back(cell);
  });
  random.shuffle(idle);
  for (const Cell cell : idle) {
    if (!add_apple(input, cell)) continue;
    std::rotate(somewhere_in(input.apples, random), input.apples.end() - 1, input.apples.end());
    return {{to_text(input)}};
  }
  return std::nullopt;
}

}  // namespace

std::vector<Relation> relations() {
  return {
      {"reorder-apples", "listing the apples in another order keeps the answer", reorder_apples},
      {"append-turns", "turns added after the end keep the answer", append_turns},
      {"add-idle-apple", "an apple on a cell that the head never enters keeps the answer",
       add_idle_apple},
  };
}

}  // namespace gauntlet::snake
