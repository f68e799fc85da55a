#include "runner/session/fuzz.hpp"

#include "runner/cli/deliver.hpp"
#include "runner/cli/options.hpp"
#include "runner/cli/watch.hpp"

namespace gauntlet {
namespace {

class FuzzCommand final : public Command {
 public:
  FuzzCommand()
      : Command({.name = "fuzz",
                 .operands = "PROBLEM SUBMISSION",
                 .least_operands = 2,
                 .most_operands = 2,
                 .summary = "Search for an input that breaks a program, shrink it and save it",
                 .example = "gauntlet fuzz vacuum my_vacuum.py --budget 30"}) {
    add_fuzzing_options(options, request_);
    options.text({"group", "NAME", "only inputs that this subtask's validator allows"},
                 request_.judging.group);
    watch_.add_option(options);
    delivery_.add_options(options);
    add_running_options(options, request_);
  }

  ExitStatus run(std::span<const std::string> operands, Console& console) override {
    take_problem_and_submission(operands, request_);
    delivery_.check();
    const auto ask = [&] {
      Report report = fuzz(request_, console);
      report.repeat = repeat_of_search(*this, request_, report);
      return report;
    };
    return watch_.deliver(ask, request_, operands, delivery_, console);
  }

 private:
  FuzzRequest request_;
  Delivery delivery_;
  Watch watch_;
};

}  // namespace

CommandPtr fuzz_command() { return std::make_unique<FuzzCommand>(); }

}  // namespace gauntlet
