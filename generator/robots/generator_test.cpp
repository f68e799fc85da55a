#include "generator/robots/generator.hpp"

#include <cstdlib>

#include "checker/robots/checker.hpp"
#include "generator/robots/cuts.hpp"
#include "generator/steer/testing.hpp"
#include "reference/robots/robots.hpp"

namespace gauntlet::robots {
namespace {

using namespace steering_test;
using Kind = Event::Kind;

const Subject& subject() {
  static const Subject robots{generator(), checker(), reference().solve};
  return robots;
}

Event last_event(const Input& input) { return events(input).back(); }
bool collides(const Input& input) { return last_event(input).kind == Kind::hit_robot; }
bool is_safe(const Input& input) { return solve(input) == "OK"; }

std::ptrdiff_t moves_in(const Input& input) {
  return std::ranges::count(events(input), Kind::moved, &Event::kind);
}

/// Without the commands after the crash.
Input as_run(Input input) {
  Simulation board(input);
  std::size_t run = 0;
  while (!board.crash() && run < input.commands.size()) board.obey(input.commands[run++]);
  input.commands.resize(run);
  return input;
}

bool victim_last(const Input& input, Kind deed) {
  const std::vector<Event> run = events(input);
  const auto last = std::ranges::find(run.rbegin(), run.rend(), run.back().victim, &Event::robot);
  return collides(input) && last != run.rend() && last->kind == deed;
}

int net_rotation(const Input& input) {
  const int robot = last_event(input).robot;
  int net = 0;
  for (const Command& command : as_run(input).commands) {
    if (command.robot != robot || command.action == Action::forward) continue;
    net += command.action == Action::right ? command.times : -command.times;
  }
  return net;
}

bool leaves_at_once(const Input& input) { return events(input)[0].kind == Kind::hit_wall; }

bool would_leave_alone(const Input& whole) {
  Input input = as_run(whole);
  const int robot = last_event(input).robot;
  input.robots = {input.robots[robot - 1]};
  std::erase_if(input.commands, [&](const Command& command) { return command.robot != robot; });
  for (Command& command : input.commands) command.robot = 1;
  return !is_safe(input);
}

bool enters_vacated_cell(const Input& input) {
  std::map<Cell, int> left_by;
  for (const Event& event : events(input)) {
    if (event.kind != Kind::moved) continue;
    if (left_by.contains(event.to) && left_by[event.to] != event.robot) return true;
    left_by[event.from] = event.robot;
  }
  return false;
}

bool crashes_in_last_step(const Input& input) {
  Input sooner = input;
  --sooner.commands.back().times;
  return !is_safe(input) && is_safe(sooner);
}

/// Reports the crash that follows the first, if there is one.
std::string second_crash(const Input& input) {
  struct Forgetful : Simulation {
    using Simulation::Simulation;
    void forget() { crash_.reset(); }
  } board(input);
  const std::size_t first = as_run(input).commands.size();
  for (std::size_t i = 0; i < input.commands.size(); ++i) {
    board.obey(input.commands[i]);
    if (i + 1 == first) board.forget();
  }
  return board.crash() ? board.answer() : solve(input);
}

bool stops_short(const Input& input) {
  Simulation board(input);
  return std::ranges::any_of(input.commands, [&](const Command& command) {
    board.obey(command);
    const Pose& pose = board.pose_of(command.robot);
    const Cell next = ahead(pose.cell, pose.heading);
    return !board.crash() && command.action == Action::forward &&
           (board.is_wall(next) || board.robot_at(next) != nobody);
  });
}

TEST(RobotsGenerator, EveryScenarioShowsItsEvent) {
  expect_scenarios<Input>(
      subject(), parse,
      {{"immediate-wall", leaves_at_once},
       {"robot-collision", collides},
       {"robot-before-wall", [](const Input& in) { return collides(in) && would_leave_alone(in); }},
       {"vacated-cell", enters_vacated_cell},
       {"hit-after-move", [](const Input& in) { return victim_last(in, Kind::moved); }},
       {"hit-after-turn", [](const Input& in) { return victim_last(in, Kind::turned); }},
       {"no-crash", [](const Input& in) { return is_safe(in) && moves_in(in) > 0; }},
       {"last-command", crashes_in_last_step},
       {"second-crash", [](const Input& in) { return second_crash(in) != solve(in); }},
       {"near-miss", stops_short},
       {"thin-board", [](const Input& in) { return in.width == 1 || in.height == 1; }},
       {"packed-board",
        [](const Input& in) { return in.width * in.height - std::ssize(in.robots) <= 1; }},
       {"spinning",
        [](const Input& in) { return collides(in) && std::abs(net_rotation(in)) >= 200; }},
       {"long-run", [](const Input& in) { return moves_in(in) >= 1000; }},
       {"largest", [](const Input& in) {
          return in.width == 100 && in.height == 100 && in.robots.size() == 100 &&
                 as_run(in).commands.size() == 100;
        }}});
}

TEST(RobotsGenerator, ImmediateWallLeavesByAllFourWalls) {
  const InputStream inputs = subject().generator.explore(1, "immediate-wall");
  std::set<Heading> walls;
  for (int i = 0; i < 20; ++i) walls.insert(last_event(parse(inputs().text)).heading);
  EXPECT_EQ(walls.size(), 4);
}

/// Solves an input that `misread` has changed.
Program misreading(void (*misread)(Input&)) {
  return [=](std::string_view text) {
    Input input = parse(text);
    misread(input);
    return solve(input);
  };
}

TEST(RobotsGenerator, EachRelationHoldsForTheReferenceAndCatchesAWrongProgram) {
  const Program roomy = misreading([](Input& input) { ++input.width; });
  const Program first_moves_all = misreading([](Input& input) {
    for (Command& command : input.commands) command.robot = 1;
  });
  const Program once_only = misreading([](Input& input) {
    for (Command& command : input.commands) command.times = 1;
  });
  expect_relations(subject(), {{"rotate-board", roomy},
                               {"mirror-board", roomy},
                               {"renumber-robots", first_moves_all},
                               {"split-command", once_only},
                               {"append-commands",
                                [](std::string_view text) { return second_crash(parse(text)); }}});
}

TEST(RobotsGenerator, TheTestSetReachesEveryBoundWhereItDecides) {
  expect_in_test_set<Input>(
      subject(), parse,
      {{"robot 100 is hit", [](const Input& in) { return last_event(in).victim == 100; }},
       {"robot 100 hits",
        [](const Input& in) { return collides(in) && last_event(in).robot == 100; }},
       {"a hit at 100 100",
        [](const Input& in) {
          return collides(in) && in.height == 100 && last_event(in).to == Cell{0, 99};
        }},
       {"a hit in command 100",
        [](const Input& in) { return collides(in) && as_run(in).commands.size() == 100; }},
       {"a crash in step 100",
        [](const Input& in) {
          return crashes_in_last_step(in) && in.commands.back().times == 100;
        }},
       {"99 commands ignored",
        [](const Input& in) { return in.commands.size() - as_run(in).commands.size() == 99; }},
       {"9900 moves", [](const Input& in) { return moves_in(in) == 9900; }},
       {"9000 left turns",
        [](const Input& in) { return collides(in) && net_rotation(in) < -9000; }},
       {"9000 right turns",
        [](const Input& in) { return collides(in) && net_rotation(in) > 9000; }},
       {"one cell", [](const Input& in) { return in.width * in.height == 1; }},
       {"100 by 1", [](const Input& in) { return in.width == 100 && in.height == 1; }},
       {"1 by 100", [](const Input& in) { return in.width == 1 && in.height == 100; }}});
}

TEST(RobotsGenerator, KnownMistakesShrinkToTheirKnownCounterexamples) {
  const Subject& robots = subject();
  expect_shrinks_to(robots, robots.mistake("axes-swapped"), "1 2/1 1/1 1 N/1 F 1");
  expect_shrinks_to(robots, robots.mistake("moved-robot-id"), "3 1/2 2/1 1 E/3 1 W/2 F 1/1 F 1");
  expect_shrinks_to(robots, robots.mistake("turn-erases-robot"), "2 1/2 2/1 1 E/2 1 N/2 L 1/1 F 1");
  expect_shrinks_to(robots, robots.mistake("wall-before-robot"), "1 2/2 1/1 2 S/1 1 N/1 F 3");
}

TEST(RobotsCuts, RobotsCanStartWhereTheirFirstCommandsLeaveThem) {
  std::string offered;
  cuts()[0].run(to_document(parse("5 4\n1 3\n1 1 E\n1 F 2\n1 L 1\n1 F 9\n")),
                [&](const Document& cut) {
                  offered = to_text(cut);
                  return true;
                });
  EXPECT_EQ(offered, "5 4\n1 1\n3 1 N\n1 F 9\n");
}

}  // namespace
}  // namespace gauntlet::robots
