#include <algorithm>
#include <array>

#include "reference/text/phrases.hpp"
#include "runner/cli/completion.hpp"
#include "runner/cli/help.hpp"
#include "runner/process/errors.hpp"
#include "runner/session/listings.hpp"

namespace gauntlet {
namespace {

ExitStatus print_for_another_tool(const std::string& text, Console& console) {
  if (console.json) throw UsageError("this command prints a script, so --json does not apply");
  console.print(text);
  return ExitStatus::passed;
}

class CompletionCommand final : public Command {
 public:
  CompletionCommand()
      : Command({.name = "completion",
                 .operands = "SHELL",
                 .least_operands = 1,
                 .most_operands = 1,
                 .summary = "Print the script that completes commands in bash, zsh or fish",
                 .example = "gauntlet completion bash > ~/.gauntlet-completion"}) {}

  ExitStatus run(std::span<const std::string> operands, Console& console) override {
    const std::vector<std::string> shells{"bash", "zsh", "fish"};
    const std::array writers{bash_completion, zsh_completion, fish_completion};
    const auto shell = std::ranges::find(shells, operands[0]);
    if (shell == shells.end()) throw UsageError(unknown_word("shell", operands[0], shells));
    std::string problems;
    for (const auto& entry : list_problems({}, console).problems) problems += entry.name + ' ';
    return print_for_another_tool(
        writers.at(shell - shells.begin())(all_commands(console), problems), console);
  }
};

class ManCommand final : public Command {
 public:
  ManCommand()
      : Command({.name = "man",
                 .summary = "Print the man page's source",
                 .example = "gauntlet man | man -l -"}) {}

  ExitStatus run(std::span<const std::string> /*operands*/, Console& console) override {
    return print_for_another_tool(man_page(all_commands(console)), console);
  }
};

}  // namespace

CommandPtr completion_command() { return std::make_unique<CompletionCommand>(); }
CommandPtr man_command() { return std::make_unique<ManCommand>(); }

}  // namespace gauntlet
