#include "runner/session/worst.hpp"

#include "runner/cli/deliver.hpp"
#include "runner/cli/options.hpp"

namespace gauntlet {
namespace {

class WorstCommand final : public Command {
 public:
  WorstCommand()
      : Command({.name = "worst",
                 .operands = "PROBLEM SUBMISSION",
                 .least_operands = 2,
                 .most_operands = 2,
                 .summary = "Search for the input that takes a program the most time or memory",
                 .example = "gauntlet worst my-problem quicksort.cpp"}) {
    options.flag({"memory", "", "look for the most memory, not the most time"}, request_.memory);
    options.whole({"runs", "N", "try this many small inputs, however long it takes (3000)"},
                  request_.searching.runs, 1, most_runs);
    options.seconds({"budget", "SECONDS", "stop searching after this long (20)"},
                    request_.searching.budget, most_budget);
    add_saving_option(options, request_);
    delivery_.add_options(options);
    add_running_options(options, request_);
  }

  ExitStatus run(std::span<const std::string> operands, Console& console) override {
    take_problem_and_submission(operands, request_);
    delivery_.check();
    Report report = worst(request_, console);
    report.repeat = repeat_line(*this, report, {});
    return delivery_.deliver(std::move(report), request_.problem, console);
  }

 private:
  WorstRequest request_;
  Delivery delivery_;
};

}  // namespace

CommandPtr worst_command() { return std::make_unique<WorstCommand>(); }

}  // namespace gauntlet
