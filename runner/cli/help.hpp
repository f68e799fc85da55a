#pragma once

#include <string>
#include <vector>

#include "runner/cli/command.hpp"

namespace gauntlet {

/// What `gauntlet --help` prints.
std::string overview(const std::vector<CommandPtr>& commands);

/// What `gauntlet COMMAND --help` prints.
std::string help_for(const Command& command);

/// The same for every command, as the source of a man page.
std::string man_page(const std::vector<CommandPtr>& commands);

}  // namespace gauntlet
