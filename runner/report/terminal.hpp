#pragma once

#include <functional>
#include <string>

#include "runner/judge/results.hpp"

namespace gauntlet {

struct TerminalStyle {
  bool colour = false;
  int width = 80;
  /// The command line that replays a saved counterexample. May be empty.
  std::function<std::string(const Counterexample&)> replay_command;
};

/// A report as a person reads it: one submission in full, or a table of several followed by
/// whatever was found out about each.
std::string to_terminal(const Report& report, const TerminalStyle& style);

}  // namespace gauntlet
