#pragma once

#include <string>

#include "runner/toolchain/program.hpp"

namespace gauntlet {

/// How a shell on another machine builds and starts a program whose sources lie in `$here`.
struct ShellCommands {
  std::string build;  ///< To be run in `$here`. May be empty.
  std::string start;  ///< Without the options that fit a runtime to gauntlet's own limits.
};

/// `main_file` is the name that the program's first source has there.
ShellCommands shell_commands(const Program& program, const std::string& main_file);

}  // namespace gauntlet
