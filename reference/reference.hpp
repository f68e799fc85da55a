#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "reference/trace.hpp"

namespace gauntlet {

/// How a problem is solved. Both functions take a legal input, and may be called from any thread.
struct Reference {
  /// The right output. Empty for a problem that has only stored answers.
  std::function<std::string(std::string_view input)> solve;
  /// The simulation, step by step. Empty for a problem that has nothing to draw.
  std::function<Trace(std::string_view input)> trace;
};

}  // namespace gauntlet
