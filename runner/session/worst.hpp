#pragma once

#include "runner/session/listener.hpp"
#include "runner/session/request.hpp"

namespace gauntlet {

struct WorstRequest : Request {
  Searching searching;
  bool memory = false;  ///< Look for the most memory, and not the most time.
};

/// Searches for the legal input that costs the one submission most, and saves it.
Report worst(const WorstRequest& request, Listener& listener);

}  // namespace gauntlet
