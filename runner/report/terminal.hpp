#pragma once

#include <functional>
#include <string>

#include "runner/result/results.hpp"

namespace gauntlet {

struct TerminalStyle {
  bool colour = false;
  int width = 80;
  bool class_findings = true;  ///< False leaves a class its table alone.
  /// The command line that replays a saved counterexample. May be empty.
  std::function<std::string(const Counterexample&)> replay_command;
};

/// A report as a person reads it: one submission in full, or whatever was found out about
/// each of a class, and then its table.
std::string to_terminal(const Report& report, const TerminalStyle& style);

}  // namespace gauntlet
