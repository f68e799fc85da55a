#include <fmt/format.h>

#include "reference/robots/robots.hpp"
#include "reference/sketch.hpp"

namespace gauntlet::robots {
namespace {

std::string deed(const Input& input, const Event& event) {
  const std::string_view heading = name_of(event.heading);
  const std::string place =
      fmt::format("({}, {})", event.to.column + 1, input.height - event.to.row);
  switch (event.kind) {
    case Event::Kind::turned: return fmt::format("turns and faces {}", heading);
    case Event::Kind::moved: return fmt::format("moves {} to {}", heading, place);
    case Event::Kind::hit_wall: return fmt::format("crashes into the wall, heading {}", heading);
    case Event::Kind::hit_robot:
      return fmt::format("crashes into robot {} at {}", event.victim, place);
  }
  return {};
}

/// Goes by where the robots are, which a mistaken simulation's record of the cells may not.
Look look_of(const Input& input, const Simulation& simulation, Cell cell) {
  for (int robot = 1; robot <= std::ssize(input.robots); ++robot) {
    const Pose& pose = simulation.pose_of(robot);
    if (pose.cell == cell) return {Tile::actor, pose.heading, robot};
  }
  return {};
}

}  // namespace

Trace trace(const Input& input, Simulation& simulation) {
  Sketch sketch({.rows = input.height,
                 .columns = input.width,
                 .row_axis = {input.height, -1},
                 .column_axis = {1, 1},
                 .legend = {{Tile::actor, "robot"}}});
  const auto redraw = [&](Cell cell) { sketch.draw(cell, look_of(input, simulation, cell)); };

  sketch.begin_frame("start: the robots take their places", true);
  for (int robot = 1; robot <= std::ssize(input.robots); ++robot) {
    redraw(simulation.pose_of(robot).cell);
  }

  int number = 0;
  for (const Command& command : input.commands) {
    const std::string title = fmt::format("command {} ({} {} {})", ++number, command.robot,
                                          "LRF"[static_cast<int>(command.action)], command.times);
    bool first_step = true;
    simulation.obey(command, [&](const Event& event) {
      const bool crashed =
          event.kind == Event::Kind::hit_wall || event.kind == Event::Kind::hit_robot;
      sketch
          .begin_frame(fmt::format("{}: robot {} {}", title, event.robot, deed(input, event)),
                       std::exchange(first_step, false) || crashed)
          .actor = simulation.pose_of(event.robot).cell;
      redraw(event.from);
      redraw(event.to);
      if (crashed) sketch.mark_crash(event.to);
    });
  }
  if (!simulation.crash()) sketch.begin_frame("end: every command has run without a crash", true);
  return std::move(sketch).finish(simulation.answer());
}

Trace trace(const Input& input) {
  Simulation simulation(input);
  return trace(input, simulation);
}

}  // namespace gauntlet::robots
