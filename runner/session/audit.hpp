#pragma once

#include "runner/session/listener.hpp"
#include "runner/session/request.hpp"

namespace gauntlet {

struct AuditRequest : Request {
  std::optional<std::chrono::milliseconds> budget;
};

/// Plants mistakes in the submissions, or else in the reference, and says which of those the
/// problem's tests let through. Cases that catch them are written to the request's `out`.
Report audit(const AuditRequest& request, Listener& listener);

}  // namespace gauntlet
