#pragma once

#include <string>
#include <vector>

#include "runner/cli/command.hpp"

// Completion scripts, made from the commands' own options. `problems` are the built-in names.

namespace gauntlet {

std::string bash_completion(const std::vector<CommandPtr>& commands, const std::string& problems);
std::string zsh_completion(const std::vector<CommandPtr>& commands, const std::string& problems);
std::string fish_completion(const std::vector<CommandPtr>& commands, const std::string& problems);

}  // namespace gauntlet
