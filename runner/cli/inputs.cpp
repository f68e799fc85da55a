#include "runner/session/inputs.hpp"

#include <algorithm>

#include "runner/cli/options.hpp"

namespace gauntlet {
namespace {

class SolveCommand final : public Command {
 public:
  SolveCommand()
      : Command({.name = "solve",
                 .operands = "PROBLEM [INPUT]",
                 .least_operands = 1,
                 .most_operands = 2,
                 .summary = "Print the right answer to an input",
                 .example = "gauntlet solve vacuum < input.txt"}) {
    add_sandbox_option(options, request_.sandbox);
  }

  ExitStatus run(std::span<const std::string> operands, Console& console) override {
    request_.problem = operands[0];
    if (operands.size() > 1) request_.input = operands[1];
    console.show(solve_input(request_, console));
    return ExitStatus::passed;
  }

 private:
  SolveRequest request_;
};

class ValidateCommand final : public Command {
 public:
  ValidateCommand()
      : Command({.name = "validate",
                 .operands = "PROBLEM [INPUT...]",
                 .least_operands = 1,
                 .most_operands = any_number,
                 .summary = "Say whether inputs are legal, or which line breaks which rule",
                 .example = "gauntlet validate robots tests/*.in"}) {
    options.flag({"strict", "", "also refuse CRLF, stray spaces and the like"}, request_.strict);
    add_sandbox_option(options, request_.sandbox);
  }

  ExitStatus run(std::span<const std::string> operands, Console& console) override {
    request_.problem = operands[0];
    request_.inputs.assign(operands.begin() + 1, operands.end());
    const Validated validated = validate_inputs(request_, console);
    console.show(validated);
    const bool legal = std::ranges::all_of(validated.inputs, &Validated::Input::legal);
    return legal ? ExitStatus::passed : ExitStatus::failed;
  }

 private:
  ValidateRequest request_;
};

}  // namespace

CommandPtr solve_command() { return std::make_unique<SolveCommand>(); }
CommandPtr validate_command() { return std::make_unique<ValidateCommand>(); }

}  // namespace gauntlet
