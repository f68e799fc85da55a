#include "runner/cli/help.hpp"

#include <fmt/format.h>

namespace gauntlet {
namespace {

/// One line of text that roff prints as it is.
std::string roff_line(std::string_view text) {
  std::string line = "\\&";
  for (const char letter : text) {
    switch (letter) {
      case '-': line += "\\-"; break;
      case '\\': line += "\\e"; break;
      case '`': line += "\\(ga"; break;
      case '\'': line += "\\(aq"; break;
      default: line += letter;
    }
  }
  return line + '\n';
}

}  // namespace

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

std::string man_page(const std::vector<CommandPtr>& commands) {
  std::string text = R"(.TH GAUNTLET 1 "" "gauntlet )" GAUNTLET_VERSION R"("
.SH NAME
gauntlet \- find the smallest input that breaks a contest program, and say why
.SH SYNOPSIS
.B gauntlet
COMMAND [ARGUMENT...] [OPTION...]
.SH DESCRIPTION
PROBLEM is a name that
.B gauntlet problems
lists, or a folder of your own. SUBMISSION is a source file or an executable.
.SH COMMANDS
)";
  for (const CommandPtr& command : commands) {
    const Synopsis& how = command->synopsis;
    text += ".SS " + roff_line(fmt::format("{} {}", how.name, how.operands));
    text += roff_line(fmt::format("{}. For example:", how.summary));
    text += ".IP\n" + roff_line(how.example);
    for (const Option& option : command->options.list()) {
      text += ".TP\n.B " + roff_line(fmt::format("--{} {}", option.name, option.value));
      text += roff_line(option.help);
    }
  }
  return text + R"(.SH EXIT STATUS
0 if everything passed; 1 if a submission failed or an input is illegal; 2 if the call was wrong;
3 if the judge itself failed; 130 if it was interrupted.
.SH SEE ALSO
The whole manual is in share/doc/gauntlet, below the folder where gauntlet is installed.
)";
}

}  // namespace gauntlet
