#pragma once

#include "runner/result/answers.hpp"
#include "runner/session/listener.hpp"
#include "runner/session/request.hpp"

namespace gauntlet {

struct GenerateRequest : Request {
  std::optional<std::size_t> count;
  Searching searching;
};

/// Writes the problem's test set into `out` or, given a count, a scenario or a seed, new cases.
Generated generate(const GenerateRequest& request, Listener& listener);

/// Writes a few small cases into `out` that between them break the request's submissions.
GeneratedAgainst generate_against(const GenerateRequest& request, Listener& listener);

}  // namespace gauntlet
