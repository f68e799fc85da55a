#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "runner/load/jury_program.hpp"
#include "runner/load/problem_files.hpp"
#include "runner/problem/problem.hpp"

namespace gauntlet {

using InputValidator = std::function<std::optional<Violation>(const TestCase&)>;

/// Asks each of a problem's input validators in turn. Empty when it has none. `likely_legal` gives
/// the inputs from which a protocol that is not stated is learnt.
InputValidator input_validator_of(const ProblemFiles& files, const Toolchain& toolchain,
                                  const std::function<std::vector<Content>()>& likely_legal);

/// ICPC's if `validator` accepts any of these inputs with status 42, and otherwise testlib's.
Protocol learn_validator_protocol(const JuryProgram& validator,
                                  const std::vector<Content>& likely_legal);

}  // namespace gauntlet
