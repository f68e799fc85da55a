#include "runner/session/proptest.hpp"

#include "runner/cli/deliver.hpp"
#include "runner/cli/options.hpp"

namespace gauntlet {
namespace {

class ProptestCommand final : public Command {
 public:
  ProptestCommand()
      : Command({.name = "proptest",
                 .operands = "PROBLEM SUBMISSION",
                 .least_operands = 2,
                 .most_operands = 2,
                 .summary = "Check named properties of a program, and shrink what falsifies them",
                 .example = "gauntlet proptest robots my_robots.py"}) {
    options.text({"property", "NAME", "check only this one; `problems` lists them"},
                 request_.property);
    options.whole({"runs", "N", "inputs a property (300, or 50 where every run is cold)"},
                  request_.runs, 1, most_runs);
    add_saving_option(options, request_);
    delivery_.add_options(options);
    add_running_options(options, request_);
  }

  ExitStatus run(std::span<const std::string> operands, Console& console) override {
    take_problem_and_submission(operands, request_);
    delivery_.check();
    Report report = proptest(request_, console);
    report.repeat = repeat_line(*this, report, {});
    return delivery_.deliver(std::move(report), request_.problem, console);
  }

 private:
  ProptestRequest request_;
  Delivery delivery_;
};

}  // namespace

CommandPtr proptest_command() { return std::make_unique<ProptestCommand>(); }

}  // namespace gauntlet
