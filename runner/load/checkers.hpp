#pragma once

#include "runner/load/checker_desk.hpp"
#include "runner/load/problem_files.hpp"

namespace gauntlet {

/// Asks each of a problem's checkers in turn. Empty when it has none. A checker that accepts junk
/// is a JudgeError, or gets a warning where its protocol is stated.
OutputValidator output_validator_of(const ProblemFiles& files, const Toolchain& toolchain,
                                    const Warn& warn);

/// Calls a checker in each protocol's way, on the answer to `test` and on junk.
Protocol learn_checker_protocol(CheckerDesk& desk, const TestCase& test);

}  // namespace gauntlet
