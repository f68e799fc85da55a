#include "runner/cli/help.hpp"

#include <fmt/format.h>

namespace gauntlet {

std::string overview(const std::vector<Command>& commands) {
  std::string text =
      "gauntlet finds the smallest input that breaks a contest program, and says why.\n\n"
      "Usage: gauntlet COMMAND [ARGUMENT...] [OPTION...]\n\n";
  for (const Command& command : commands) {
    text += fmt::format("  {:<10}{}\n", command.name, command.summary);
  }
  return text + fmt::format(
                    "\nPROBLEM is a name that `gauntlet problems` lists, or a folder of your own.\n"
                    "SUBMISSION is a source file or an executable.\n\n"
                    "Example:\n  {}\n\n"
                    "`gauntlet COMMAND --help` lists a command's options.\n",
                    commands.front().example);
}

std::string help_for(const Command& command) {
  std::string text =
      fmt::format("Usage: gauntlet {} {}{}[OPTION...]\n\n{}.\n\n", command.name, command.operands,
                  command.operands.empty() ? "" : " ", command.summary);
  std::vector<Option> options = command.options;
  options.push_back({"json", "", "print one JSON document and nothing else"});
  for (const Option& option : options) {
    text +=
        fmt::format("  {:<25}{}\n", fmt::format("--{} {}", option.name, option.value), option.help);
  }
  return text + fmt::format("\nExample:\n  {}\n", command.example);
}

}  // namespace gauntlet
