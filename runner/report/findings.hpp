#pragma once

#include <string>

#include "runner/report/terminal.hpp"
#include "runner/result/results.hpp"

namespace gauntlet {

/// One submission's properties, counterexamples, causes and warnings, as paragraphs for a terminal
/// that each begin with an empty line.
std::string describe_findings(const SubmissionResult& result, const TerminalStyle& style);

}  // namespace gauntlet
