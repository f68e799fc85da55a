#pragma once

#include <optional>
#include <string>

#include "generator/steer/profile.hpp"
#include "reference/robots/robots.hpp"

namespace gauntlet::robots {

/// What the run of an input shows, up to its first crash.
struct Facts {
  std::optional<Event> crash;
  int commands_run = 0;  ///< The one that crashes included.
  int moves = 0;
  int steps_not_taken = 0;              ///< By the command that crashes.
  bool would_leave_board = false;       ///< That command, had no robot been in its way.
  std::optional<Action> victim_action;  ///< The last thing that the robot hit had done.
  int net_rotation = 0;                 ///< Of the robot that crashes, in quarter turns clockwise.
  bool enters_vacated_cell = false;     ///< One that another robot has left.
  bool stops_short = false;             ///< A move ends face to face with a robot or the wall.
  bool crashes_again = false;           ///< Later commands would end in a different crash.
  Profile profile;

  std::string answer() const { return answer_after(crash) + '\n'; }
  bool hits_robot() const { return crash && crash->kind == Event::Kind::hit_robot; }
};

Facts facts_of(const Input& input);

}  // namespace gauntlet::robots
