#include "runner/session/fix.hpp"

#include "runner/cli/deliver.hpp"
#include "runner/cli/options.hpp"

namespace gauntlet {
namespace {

class FixCommand final : public Command {
 public:
  FixCommand()
      : Command(
            {.name = "fix",
             .operands = "PROBLEM SUBMISSION",
             .least_operands = 2,
             .most_operands = 2,
             .summary = "Point at the wrong line of a program, and try small changes to mend it",
             .example = "gauntlet fix snake my_snake.cpp --patch snake.patch"}) {
    delivery_.add_fixing_options(options, request_.fixing);
    options.seconds({"budget", "SECONDS", "stop trying changes after this long (60)"},
                    request_.fixing.budget, most_budget);
    add_saving_option(options, request_);
    delivery_.add_options(options);
    add_running_options(options, request_);
  }

  ExitStatus run(std::span<const std::string> operands, Console& console) override {
    take_problem_and_submission(operands, request_);
    delivery_.check();
    delivery_.check_patch(request_.fixing, operands[1]);
    return delivery_.deliver(fix(request_, console), request_.problem, console);
  }

 private:
  FixRequest request_;
  Delivery delivery_;
};

}  // namespace

CommandPtr fix_command() { return std::make_unique<FixCommand>(); }

}  // namespace gauntlet
