#include "reference/robots/robots.hpp"

#include <fmt/format.h>

namespace gauntlet::robots {

Simulation::Simulation(const Input& input) : occupants_(input.height, input.width, nobody) {
  poses_.reserve(input.robots.size());
  for (const Robot& robot : input.robots) {
    const Cell cell{input.height - robot.y, robot.x - 1};
    poses_.push_back({cell, robot.heading});
    occupants_[cell] = static_cast<int>(poses_.size());
  }
}

void Simulation::obey(const Command& command, const Observer& observe) {
  const bool moves = command.action == Action::forward;
  for (int left = moves ? command.times : 1; left > 0 && !crash_; --left) {
    const Event event = moves ? step_forward(command.robot) : turn(command);
    if (observe) observe(event);
  }
}

Event Simulation::turn(const Command& command) {
  Pose& pose = poses_[command.robot - 1];
  pose.heading = command.action == Action::left ? turned_left(pose.heading, command.times)
                                                : turned_right(pose.heading, command.times);
  return {Event::Kind::turned, command.robot, pose.cell, pose.cell, pose.heading};
}

Event Simulation::step_forward(int robot) {
  const Pose pose = pose_of(robot);
  const Cell next = cell_ahead(pose);
  if (is_wall(next)) {
    return crash_.emplace(Event{Event::Kind::hit_wall, robot, pose.cell, next, pose.heading});
  }
  if (const int victim = robot_at(next); victim != nobody) {
    return crash_.emplace(
        Event{Event::Kind::hit_robot, robot, pose.cell, next, pose.heading, victim});
  }
  move(robot, next);
  return {Event::Kind::moved, robot, pose.cell, next, pose.heading};
}

void Simulation::move(int robot, Cell to) {
  Cell& cell = poses_[robot - 1].cell;
  occupants_[cell] = nobody;
  cell = to;
  occupants_[cell] = robot;
}

std::string answer_after(const std::optional<Event>& crash) {
  if (!crash) return "OK";
  if (crash->kind == Event::Kind::hit_wall) {
    return fmt::format("Robot {} crashes into the wall", crash->robot);
  }
  return fmt::format("Robot {} crashes into robot {}", crash->robot, crash->victim);
}

std::string solve(const Input& input) {
  Simulation simulation(input);
  for (const Command& command : input.commands) simulation.obey(command);
  return simulation.answer();
}

std::vector<Event> events(const Input& input) {
  std::vector<Event> seen;
  const Observer record = [&](const Event& event) { seen.push_back(event); };
  Simulation simulation(input);
  for (const Command& command : input.commands) simulation.obey(command, record);
  return seen;
}

Reference reference() {
  return {.solve = [](std::string_view text) { return solve(parse(text)) + '\n'; },
          .trace = [](std::string_view text) { return trace(parse(text)); }};
}

}  // namespace gauntlet::robots
