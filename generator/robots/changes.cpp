#include "generator/robots/changes.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include "generator/robots/limits.hpp"
#include "generator/robots/script.hpp"
#include "generator/steer/sizes.hpp"

namespace gauntlet::robots {
namespace {

/// The robot of the last command, or any other, changes numbers with the last robot.
Input with_last_robot_swapped(const Input& input, Random& random) {
  std::vector<int> numbers(input.robots.size());
  std::iota(numbers.begin(), numbers.end(), 1);
  const int robot = random.one_in(2) ? input.commands.back().robot : random.pick(numbers);
  std::swap(numbers[robot - 1], numbers.back());
  return renumbered(input, numbers);
}

void shift_a_robot(Input& input, Random& random) {
  Robot& robot = *somewhere_in(input.robots, random);
  const Robot shifted{std::clamp(robot.x + random.between(-1, 1), 1, input.width),
                      std::clamp(robot.y + random.between(-1, 1), 1, input.height),
                      random.pick(all_headings)};
  const bool taken = std::ranges::any_of(input.robots, [&](const Robot& other) {
    return &other != &robot && other.x == shifted.x && other.y == shifted.y;
  });
  if (!taken) robot = shifted;
}

void change_a_command(Input& input, Random& random) {
  std::vector<Command>& commands = input.commands;
  const auto place = random.one_in(2) ? commands.end() - 1 : somewhere_in(commands, random);
  if (random.one_in(4) && commands.size() > 1) {
    commands.erase(place);
  } else if (random.one_in(3) && commands.size() < most_commands) {
    commands.insert(place + 1, blind_command(random, static_cast<int>(input.robots.size())));
  } else {
    place->times = std::clamp(place->times + (random.one_in(2) ? 1 : -1), 1, most_times);
  }
}

}  // namespace

Input rotated(Input input, int times) {
  while (times-- > 0) {
    for (Robot& robot : input.robots) {
      robot = {robot.y, input.width + 1 - robot.x, turned_right(robot.heading)};
    }
    std::swap(input.width, input.height);
  }
  return input;
}

Input mirrored(Input input) {
  for (Robot& robot : input.robots) {
    robot.x = input.width + 1 - robot.x;
    const bool sideways = robot.heading == Heading::east || robot.heading == Heading::west;
    if (sideways) robot.heading = reversed(robot.heading);
  }
  for (Command& command : input.commands) {
    if (command.action == Action::forward) continue;
    command.action = command.action == Action::left ? Action::right : Action::left;
  }
  return input;
}

Input renumbered(const Input& input, const std::vector<int>& numbers) {
  Input changed = input;
  for (std::size_t i = 0; i < numbers.size(); ++i) changed.robots[numbers[i] - 1] = input.robots[i];
  for (Command& command : changed.commands) command.robot = numbers[command.robot - 1];
  return changed;
}

Input mutated(Input input, Random& random) {
  switch (random.between(0, 5)) {
    case 0: return rotated(std::move(input), random.between(1, 3));
    case 1: return mirrored(std::move(input));
    case 2: return with_last_robot_swapped(input, random);
    case 3: shift_a_robot(input, random); return input;
    default: change_a_command(input, random); return input;
  }
}

}  // namespace gauntlet::robots
