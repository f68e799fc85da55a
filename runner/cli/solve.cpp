#include <nlohmann/json.hpp>

#include "runner/cli/console.hpp"
#include "runner/cli/context.hpp"
#include "runner/cli/options.hpp"

namespace gauntlet {
namespace {

ExitStatus run_solve(const Arguments& arguments) {
  const Context context(arguments);
  context.require_reference();
  const Problem& problem = context.problem();
  const std::string answer = problem.reference.solve(context.legal_input(arguments.operand(1)));
  if (arguments.has("json")) {
    print_json("solve", problem.name, {{"answer", answer}});
  } else {
    print(answer);
  }
  return ExitStatus::passed;
}

}  // namespace

Command solve_command() {
  return {.name = "solve",
          .operands = "PROBLEM [INPUT]",
          .least_operands = 1,
          .most_operands = 2,
          .summary = "Print the right answer to an input",
          .example = "gauntlet solve vacuum < input.txt",
          .options = {sandbox_option},
          .run = run_solve};
}

}  // namespace gauntlet
