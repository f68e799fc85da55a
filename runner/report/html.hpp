#pragma once

#include <optional>
#include <string>

#include "runner/result/results.hpp"

namespace gauntlet {

/// One self-contained page for a report of `grade`, `fuzz`, `shrink` or `proptest`.
std::string to_html(const Report& report);

/// A simulation on its own, as `replay` shows it.
struct Replay {
  std::string problem;
  std::string input;
  Playback playback;
  std::optional<Cause> mistake;     ///< What the mistaken run does differently.
  std::optional<std::size_t> step;  ///< Where the player opens, if the user chose.
};

std::string to_html(const Replay& replay);

}  // namespace gauntlet
