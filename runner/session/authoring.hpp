#pragma once

#include "runner/result/answers.hpp"
#include "runner/session/listener.hpp"
#include "runner/session/request.hpp"

// Requests that write a problem.

namespace gauntlet {

/// Writes a working example into `folder`, which must not be a problem already.
NewProblem init_problem(const std::filesystem::path& folder);

struct ExportRequest : Request {
  std::optional<std::filesystem::path> counterexamples;  ///< The usual folder, unless given.
};

/// Writes the problem and its counterexamples into `out`, as an ICPC package.
Exported export_problem(const ExportRequest& request, Listener& listener);

}  // namespace gauntlet
