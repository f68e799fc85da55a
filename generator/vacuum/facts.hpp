#pragma once

#include <string>

#include "generator/steer/profile.hpp"
#include "reference/vacuum/vacuum.hpp"

namespace gauntlet::vacuum {

/// What the run of an input shows. A reverse counts only if more cleaning follows it, since the
/// last one of a run cannot change the answer.
struct Facts {
  int floor = 0;
  int cleaned = 0;
  int moves = 0;
  int moves_to_last_cleaning = 0;
  int reverses = 0;
  int longest_reverse = 0;
  Cell furthest;  ///< The greatest row and the greatest column entered.
  bool backs_over_start = false;
  bool leaves_reachable_dirt = false;
  bool floor_beyond_last_wall = false;
  Profile profile;

  std::string answer() const { return std::to_string(cleaned) + '\n'; }
};

Facts facts_of(const Input& input);

}  // namespace gauntlet::vacuum
