#pragma once

#include <string>

#include "runner/result/results.hpp"

namespace gauntlet {

/// The repair, the suspect lines and what failing inputs share. Empty if none were looked for.
std::string describe_repair(const SubmissionResult& result, bool colour);

/// The repair of a report's one submission, as a sealed file. Empty if there is none.
std::string to_patch(const Report& report);

/// A report that has an audit, for a terminal.
std::string describe_audit(const Report& report, bool colour);

}  // namespace gauntlet
