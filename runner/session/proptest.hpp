#pragma once

#include "runner/session/listener.hpp"
#include "runner/session/request.hpp"

namespace gauntlet {

struct ProptestRequest : Request {
  std::optional<std::string> property;  ///< All of them, unless given.
  std::optional<int> runs;              ///< For each property.
};

/// Checks named properties of the one submission, and saves what falsifies them.
Report proptest(const ProptestRequest& request, Listener& listener);

}  // namespace gauntlet
