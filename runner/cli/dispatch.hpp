#pragma once

#include <span>
#include <string>

#include "runner/cli/command.hpp"

namespace gauntlet {

/// Runs the command that `words` name, and turns any error into a message and a status.
ExitStatus dispatch(std::span<const std::string> words) noexcept;

}  // namespace gauntlet
