#include "runner/session/one_input.hpp"

#include "runner/cli/deliver.hpp"
#include "runner/cli/options.hpp"

namespace gauntlet {
namespace {

class TryCommand final : public Command {
 public:
  TryCommand()
      : Command({.name = "try",
                 .operands = "PROBLEM SUBMISSION [INPUT]",
                 .least_operands = 2,
                 .most_operands = 3,
                 .summary = "Run a program on one input, and show its answer beside the right one",
                 .example = "gauntlet try robots Main.java input.txt"}) {
    delivery_.add_options(options);
    add_running_options(options, request_);
  }

  ExitStatus run(std::span<const std::string> operands, Console& console) override {
    take_problem_and_submission(operands, request_);
    if (operands.size() > 2) request_.input = operands[2];
    delivery_.check();
    return delivery_.deliver(try_input(request_, console), request_.problem, console);
  }

 private:
  TryRequest request_;
  Delivery delivery_;
};

class ShrinkCommand final : public Command {
 public:
  ShrinkCommand()
      : Command({.name = "shrink",
                 .operands = "PROBLEM SUBMISSION [INPUT]",
                 .least_operands = 2,
                 .most_operands = 3,
                 .summary = "Make an input that breaks a program as small as can be found",
                 .example = "gauntlet shrink snake my_snake.cpp failing.txt"}) {
    options.whole({"runs", "N", "stop shrinking after this many runs (1000)"}, request_.runs, 1,
                  most_runs);
    options.seconds({"budget", "SECONDS", "stop shrinking after this long (20)"}, request_.budget,
                    most_budget);
    add_saving_option(options, request_);
    delivery_.add_options(options);
    add_running_options(options, request_);
  }

  ExitStatus run(std::span<const std::string> operands, Console& console) override {
    take_problem_and_submission(operands, request_);
    if (operands.size() > 2) request_.input = operands[2];
    delivery_.check();
    return delivery_.deliver(shrink_input(request_, console), request_.problem, console);
  }

 private:
  ShrinkRequest request_;
  Delivery delivery_;
};

}  // namespace

CommandPtr try_command() { return std::make_unique<TryCommand>(); }
CommandPtr shrink_command() { return std::make_unique<ShrinkCommand>(); }

}  // namespace gauntlet
