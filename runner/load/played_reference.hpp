#pragma once

#include <optional>
#include <vector>

#include "runner/load/jury_program.hpp"
#include "runner/load/test_folder.hpp"

// The reference of a problem that has a referee.

namespace gauntlet {

/// Lets `problem.reference.solve` give the answer file for a new input: an empty one, or what a
/// testlib interactor reports. Any `reference` must win that case, or it is ReferenceCrashed.
void add_played_answers(const std::optional<JuryProgram>& reference, Problem& problem);

/// JudgeError unless `reference` wins each of these cases.
void confirm_wins(const std::vector<ReadCase>& cases, const JuryProgram& reference,
                  const Problem& problem);

}  // namespace gauntlet
