#include "generator/robots/scenarios.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <utility>

#include "generator/robots/changes.hpp"
#include "generator/robots/limits.hpp"
#include "generator/robots/script.hpp"
#include "generator/steer/sizes.hpp"

namespace gauntlet::robots {
namespace {

using Run = Specimen<Input>;

/// Of a board on which a run can be long.
constexpr int least_long_side = 35;

/// Holds `least_robots` or more, and has a free cell if it can.
Input populated(Random& random, Size size, int width, int height, int least_robots) {
  if (width * height < least_robots) ++(random.one_in(2) ? width : height);
  const int room = std::clamp(width * height - 1, least_robots, most_robots);
  const int robots = std::min(sized(random, size, least_robots, most_robots), room);
  return placed(random, width, height, robots);
}

Input any_board(Random& random, Size size, int least_robots) {
  const int width = sized(random, size, 1, longest_side);
  const int height = sized(random, size, 1, longest_side);
  return populated(random, size, width, height, least_robots);
}

Input any_way_up(Input input, Random& random) {
  return rotated(std::move(input), random.between(0, 3));
}

int command_count(Random& random, Size size) { return sized(random, size, 1, most_commands); }

/// Safe commands and then a crash. An exact one is in the last of `commands`; another may be.
Input crash_on(Input board, Random& random, int commands, Event::Kind kind, Reach reach) {
  Script script(std::move(board), random, reach);
  const bool at_end = reach == Reach::exact || random.one_in(2);
  const int before = std::max(commands - Script::longest_hit, 0);
  script.wander(at_end ? before : edgy(random, 0, before));
  const int robot = script.actor();
  if (kind == Event::Kind::hit_wall) {
    script.hit_wall(robot);
  } else {
    script.hit_robot(robot, script.other_than(robot));
  }
  return at_end ? std::move(script).padded_to(commands) : std::move(script).followed_to(commands);
}

Event::Kind either_crash(Random& random) {
  return random.one_in(3) ? Event::Kind::hit_wall : Event::Kind::hit_robot;
}

Input safe_run_on(Input board, Random& random, int commands) {
  Script script(std::move(board), random);
  script.wander(commands);
  return std::move(script).padded_to(commands);
}

Input any_run_on(Input board, Random& random, int commands) {
  if (random.one_in(4)) return safe_run_on(std::move(board), random, commands);
  return crash_on(std::move(board), random, commands, either_crash(random), Reach::either);
}

Input any_run(Random& random, Size size) {
  Input board = any_board(random, size, random.between(1, 2));
  return any_run_on(std::move(board), random, command_count(random, size));
}

Input safe_run(Random& random, Size size) {
  Input board = any_board(random, size, 1);
  return safe_run_on(std::move(board), random, command_count(random, size));
}

template <Reach reach>
Input collision(Random& random, Size size) {
  Input board = any_board(random, size, 2);
  const int commands = command_count(random, size);
  return crash_on(std::move(board), random, commands, Event::Kind::hit_robot, reach);
}

Input last_step_crash(Random& random, Size size) {
  Input board = any_board(random, size, random.between(1, 2));
  const int commands = command_count(random, size);
  return crash_on(std::move(board), random, commands, either_crash(random), Reach::exact);
}

Input early_crash(Random& random, Size size) {
  Script script(any_board(random, size, 2), random);
  const int commands = sized(random, size, 2, most_commands);
  script.wander(edgy(random, 0, commands / 2) - 1);
  const int robot = script.actor();
  script.hit_robot(robot, random.one_in(2) ? robot : script.other_than(robot));
  return std::move(script).followed_to(commands);
}

/// The victim does `deed` just before it is hit.
template <void (Script::*deed)(int)>
Input collision_after(Random& random, Size size) {
  Script script(any_board(random, size, 2), random);
  const int commands = command_count(random, size);
  script.wander(commands - Script::longest_hit - 1);
  const int victim = script.actor();
  (script.*deed)(victim);
  script.hit_robot(script.other_than(victim), victim);
  return std::move(script).followed_to(commands);
}

Input first_step_off(Random& random, Size size) {
  Input input = any_board(random, size, 1);
  const int top = std::ranges::max(input.robots, {}, &Robot::y).y;
  for (Robot& robot : input.robots) robot.y += input.height - top;
  const auto leader = std::ranges::find(input.robots, input.height, &Robot::y);
  leader->heading = Heading::north;
  input.commands.push_back({static_cast<int>(leader - input.robots.begin()) + 1, Action::forward,
                            random.one_in(2) ? 1 : sized(random, size, 1, most_times)});
  for (int more = command_count(random, size) - 1; more > 0; --more) {
    input.commands.push_back(blind_command(random, static_cast<int>(input.robots.size())));
  }
  return any_way_up(std::move(input), random);
}

/// Has room and commands enough for one robot to follow another.
Input pursuit(Random& random, Size size) {
  const int width = sized(random, size, 3, longest_side);
  const int height = sized(random, size, 1, longest_side);
  Input input = populated(random, size, width, height, 2);
  return any_way_up(any_run_on(std::move(input), random, sized(random, size, 2, most_commands)),
                    random);
}

Input thin_board(Random& random, Size size) {
  const int length = sized(random, size, 1, longest_side);
  const Size crowd = random.between(0, size);
  Input board = populated(random, crowd, length, 1, random.between(1, 2));
  return any_way_up(any_run_on(std::move(board), random, command_count(random, size)), random);
}

Input packed_board(Random& random, Size size) {
  const int cells = sized(random, size, 2, most_robots);
  const int height = random.between(1, std::min(cells, 10));
  const int width = cells / height;
  const int robots = std::max(width * height - random.between(0, 1), 1);
  Input board = placed(random, width, height, robots);
  return any_way_up(any_run_on(std::move(board), random, command_count(random, size)), random);
}

Input spin_and_hit(Random& random, Size size) {
  const int least_spins = 2;
  Script script(any_board(random, random.between(0, size), 2), random);
  const int robot = script.actor();
  script.spin(robot, sized(random, size, least_spins, most_commands - Script::longest_hit));
  script.hit_robot(robot, script.other_than(robot));
  return std::move(script).padded_to(0);
}

/// Each robot has a row of its own, and crosses the whole board.
Input race(Random& random, Size size) {
  Input input{sized(random, size, least_long_side, longest_side),
              sized(random, size, least_long_side, longest_side)};
  for (int y = 1; y <= input.height; ++y) input.robots.push_back({1, y, Heading::east});
  random.shuffle(input.robots);
  const int robots = input.height;
  const bool collides = random.one_in(2);
  const int runners = collides ? std::min(robots, most_commands - Script::longest_hit) : robots;

  Script script(any_way_up(std::move(input), random), random);
  for (int robot = 1; robot <= runners; ++robot) script.dash(robot);
  if (collides) script.hit_robot(runners, script.other_than(runners));
  input = std::move(script).padded_to(0);
  if (!collides && random.one_in(2)) ++input.commands.back().times;
  return input;
}

/// One robot goes to and fro.
Input shuttle(Random& random, Size size) {
  const int width = sized(random, size, least_long_side, longest_side);
  const int height = sized(random, size, least_long_side, longest_side);
  Script script(placed(random, width, height, 2), random);
  const int robot = script.actor();
  for (int i = 0; i < (most_commands - Script::longest_hit) / 2; ++i) {
    script.dash(robot);
    script.turn_round(robot);
  }
  script.hit_robot(robot, script.other_than(robot));
  return std::move(script).padded_to(0);
}

Input long_run(Random& random, Size size) {
  return random.one_in(3) ? shuttle(random, size) : race(random, size);
}

Input largest_run(Random& random, Size) {
  return any_run_on(placed(random, longest_side, longest_side, most_robots), random, most_commands);
}

bool runs_every_command(const Run& run) {
  return run.facts.commands_run == std::ssize(run.input.commands);
}

constexpr auto all_recipes = std::to_array<Recipe<Input>>({
    {"robot-collision", "one robot hits another", collision<Reach::either>,
     [](const Run& run) { return run.facts.hits_robot(); }},
    {"no-crash", "every command runs, with moves among them", safe_run,
     [](const Run& run) { return !run.facts.crash && run.facts.moves > 0; }},
    {"immediate-wall", "the first step of the first command leaves the board", first_step_off,
     [](const Run& run) {
       return run.facts.crash && !run.facts.hits_robot() && run.facts.commands_run == 1 &&
              run.facts.moves == 0;
     }},
    {"robot-before-wall", "a command hits a robot, and would have left the board otherwise",
     collision<Reach::beyond>,
     [](const Run& run) { return run.facts.hits_robot() && run.facts.would_leave_board; }},
    {"hit-after-move", "the last thing that the victim did was to move",
     collision_after<&Script::move>,
     [](const Run& run) { return run.facts.victim_action == Action::forward; }},
    {"hit-after-turn", "the last thing that the victim did was to turn",
     collision_after<&Script::turn>,
     [](const Run& run) {
       return run.facts.victim_action.value_or(Action::forward) != Action::forward;
     }},
    {"vacated-cell", "a robot enters a cell that another has left", pursuit,
     [](const Run& run) { return run.facts.enters_vacated_cell; }},
    {"last-command", "the crash is the last step of the last command", last_step_crash,
     [](const Run& run) {
       return run.facts.crash && runs_every_command(run) && run.facts.steps_not_taken == 0;
     }},
    {"second-crash", "the commands after the crash would end in a different one", early_crash,
     [](const Run& run) { return run.facts.crashes_again; }},
    {"near-miss", "a move ends one step short of a robot or the wall", any_run,
     [](const Run& run) { return run.facts.stops_short; }},
    {"thin-board", "the board has a side of 1", thin_board,
     [](const Run& run) { return std::min(run.input.width, run.input.height) == 1; }},
    {"packed-board", "a robot stands on every cell, or on all but one", packed_board,
     [](const Run& run) {
       return std::ssize(run.input.robots) >= run.input.width * run.input.height - 1;
     }},
    {"spinning", "a robot turns one way hundreds or thousands of times, then hits another",
     spin_and_hit,
     [](const Run& run) {
       return run.facts.hits_robot() && std::abs(run.facts.net_rotation) >= 2 * most_times;
     },
     15},
    {"long-run", "the robots take a thousand steps or more, up to 9900", long_run,
     [](const Run& run) { return run.facts.moves >= 1000; }, 60},
    {"largest", "100 robots on the largest board, and all 100 commands run", largest_run,
     [](const Run& run) {
       return run.input.width == longest_side && run.input.height == longest_side &&
              run.input.robots.size() == most_robots && run.facts.commands_run == most_commands &&
              run.facts.moves >= longest_side;
     },
     60},
});

}  // namespace

Recipes<Input> recipes() { return all_recipes; }

}  // namespace gauntlet::robots
