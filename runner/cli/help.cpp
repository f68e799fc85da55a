#include "runner/cli/help.hpp"

#include <fmt/format.h>

namespace gauntlet {

std::string overview(const std::vector<CommandPtr>& commands) {
  std::string text =
      "gauntlet finds the smallest input that breaks a contest program, and says why.\n\n"
      "Usage: gauntlet COMMAND [ARGUMENT...] [OPTION...]\n\n";
  for (const CommandPtr& command : commands) {
    text += fmt::format("  {:<12}{}\n", command->synopsis.name, command->synopsis.summary);
  }
  return text + fmt::format(
                    "\nPROBLEM is a name that `gauntlet problems` lists, or a folder of your own.\n"
                    "SUBMISSION is a source file or an executable.\n\n"
                    "Example:\n  {}\n\n"
                    "`gauntlet COMMAND --help` lists a command's options.\n",
                    commands.front()->synopsis.example);
}

std::string help_for(const Command& command) {
  const Synopsis& how = command.synopsis;
  std::string text = fmt::format("Usage: gauntlet {} {}{}[OPTION...]\n\n{}.\n\n", how.name,
                                 how.operands, how.operands.empty() ? "" : " ", how.summary);
  for (const Option& option : command.options.list()) {
    text +=
        fmt::format("  {:<25}{}\n", fmt::format("--{} {}", option.name, option.value), option.help);
  }
  return text + fmt::format("\nExample:\n  {}\n", how.example);
}

}  // namespace gauntlet
