#pragma once

#include "runner/session/fuzz.hpp"

namespace gauntlet {

struct Problem;

struct Fixing {
  bool hint = false;  ///< Name the lines, and withhold the change.
  std::optional<std::chrono::milliseconds> budget;
};

struct FixRequest : Request {
  Fixing fixing;
};

/// Finds a failure of the one submission, ranks its lines, and tries small changes to a copy.
Report fix(const FixRequest& request, Listener& listener);

/// Adds the suspect lines and any repair to a report on the one submission of `context`, if that
/// has a counterexample. `stated` is the problem before any format was guessed for it, and `hints`,
/// which may be null, are as for `fuzz`.
void add_repair(Context& context, const Problem& stated, const Hints* hints, const Fixing& fixing,
                Report& report);

}  // namespace gauntlet
