#pragma once

#include "runner/cli/command.hpp"
#include "runner/cli/context.hpp"

namespace gauntlet {

/// `grade PROBLEM` with no submission: checks that each of the problem's own submissions gets the
/// verdicts that it is promised, and prints the report.
ExitStatus verify_package(const Context& context);

}  // namespace gauntlet
