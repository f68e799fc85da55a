#pragma once

#include "runner/session/grade.hpp"
#include "runner/session/listener.hpp"
#include "runner/session/request.hpp"

namespace gauntlet {

/// Runs the test set on a package's own submissions, and checks what it promises of each.
Report verify_package(const GradeRequest& request, Listener& listener);

}  // namespace gauntlet
