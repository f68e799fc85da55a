#pragma once

#include "runner/result/replay.hpp"
#include "runner/session/listener.hpp"
#include "runner/session/request.hpp"

namespace gauntlet {

struct ReplayRequest : Request {
  InputName input = "-";
  std::optional<std::string> mistake;  ///< The id of one to run beside the right simulation.
};

/// Simulates an input of a built-in problem.
Replay simulate_input(const ReplayRequest& request, Listener& listener);

}  // namespace gauntlet
