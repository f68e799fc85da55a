#pragma once

#include <functional>

#include "runner/cli/arguments.hpp"
#include "runner/result/results.hpp"

namespace gauntlet {

/// Refuses report files that cannot or should not be written, before the work that they are to
/// hold.
void check_report_files(const Arguments& arguments);

/// Writes the files that `--csv`, `--junit` and `--html` ask for, and prints the report, as JSON
/// with `--json`. If one of them fails, the others are still delivered before it is thrown.
/// Returns the status that the verdicts call for.
ExitStatus deliver(const Report& report, const Arguments& arguments);

/// As above, for a report that `print_it` prints in a form of its own.
void deliver(const Report& report, const Arguments& arguments,
             const std::function<void()>& print_it);

}  // namespace gauntlet
