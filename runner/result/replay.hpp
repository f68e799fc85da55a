#pragma once

#include <optional>
#include <string>

#include "runner/result/counterexample.hpp"

namespace gauntlet {

/// A simulation on its own, as `replay` shows it.
struct Replay {
  std::string problem;
  std::string input;
  Playback playback;
  std::optional<Cause> mistake;     ///< What the mistaken run does differently.
  std::optional<std::size_t> step;  ///< Where the player opens, if the user chose.
};

}  // namespace gauntlet
