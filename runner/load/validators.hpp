#pragma once

#include <functional>
#include <optional>
#include <string_view>

#include "runner/load/problem_files.hpp"
#include "runner/problem/problem.hpp"
#include "runner/toolchain/toolchain.hpp"

namespace gauntlet {

using InputValidator = std::function<std::optional<Violation>(std::string_view input)>;

/// Asks each of a problem's input validators in turn. Empty when it has none.
InputValidator input_validator_of(const ProblemFiles& files, const Toolchain& toolchain);

/// Asks each of a problem's checkers in turn. Empty when it has none. After the first
/// output that they accept they are given junk, and `warn` hears if they accept that too.
OutputValidator output_validator_of(const ProblemFiles& files, const Toolchain& toolchain,
                                    const Warn& warn);

}  // namespace gauntlet
