#pragma once

#include "runner/session/listener.hpp"
#include "runner/session/request.hpp"

// Requests about one submission and an input that the user already has.

namespace gauntlet {

struct TryRequest : Request {
  InputName input = "-";
};

/// Runs the input, and keeps the run whether or not it passes.
Report try_input(const TryRequest& request, Listener& listener);

struct ShrinkRequest : TryRequest {
  std::optional<int> runs;
  std::optional<std::chrono::milliseconds> budget;
};

/// Makes a failing input as small as can be found, and saves it.
Report shrink_input(const ShrinkRequest& request, Listener& listener);

}  // namespace gauntlet
