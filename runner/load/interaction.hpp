#pragma once

#include "runner/load/checker_desk.hpp"
#include "runner/load/problem_files.hpp"

namespace gauntlet {

/// Sets `problem.start_referee`, for a problem that is interactive or has several passes. Its
/// `output_validator` must be set first, if it has a checker.
void add_referee(const ProblemFiles& files, const Toolchain& toolchain, Problem& problem);

/// ICPC's if the interactor rejects nonsense with that protocol's status, and otherwise testlib's.
Protocol learn_interactor_protocol(CheckerDesk& desk, const TestCase& test);

}  // namespace gauntlet
