#include "runner/session/stress.hpp"

#include "runner/cli/deliver.hpp"
#include "runner/cli/options.hpp"
#include "runner/cli/watch.hpp"
#include "runner/session/infer.hpp"

namespace gauntlet {
namespace {

const Option& statement_option() {
  static const Option option{"statement", "FILE",
                             "the statement, for its bounds: text, LaTeX or a saved page"};
  return option;
}

class StressCommand final : public Command {
 public:
  StressCommand()
      : Command({.name = "stress",
                 .operands = "SUBMISSION TRUSTED [SAMPLE...]",
                 .least_operands = 2,
                 .most_operands = any_number,
                 .summary = "Find a small input on which your program and a trusted one differ",
                 .example = "gauntlet stress mine.cpp brute.py sample.txt --statement task.txt"}) {
    LooseFiles& files = request_.files;
    options.text(statement_option(), request_.statement);
    options.text({"format", "FILE", "an input.format, in place of a guess"}, files.format);
    options.text({"generator", "FILE", "a program that prints an input for a seed"},
                 files.generator);
    options.text({"validator", "FILE", "a program that says whether an input is legal"},
                 files.validator);
    options.text({"checker", "FILE", "a program that judges an output, where many are right"},
                 files.checker);
    options.text({"interactor", "FILE", "a program that talks to both, in an interactive problem"},
                 files.interactor);
    options.text({"save", "DIR", "keep the format, programs and samples as a problem folder"},
                 request_.save);
    options.flag({"fix", "", "point at the wrong line, and try small changes, as `fix` does"},
                 request_.fix);
    delivery_.add_fixing_options(options, request_.fixing);
    add_fuzzing_options(options, request_);
    watch_.add_option(options);
    delivery_.add_options(options);
    add_running_options(options, request_);
  }

  ExitStatus run(std::span<const std::string> operands, Console& console) override {
    request_.submissions = {operands[0]};
    request_.files.trusted = operands[1];
    request_.samples.assign(operands.begin() + 2, operands.end());
    delivery_.check();
    delivery_.check_patch(request_.fixing, operands[0]);
    request_.fix = request_.fix || request_.fixing.hint || delivery_.patch;
    request_.fixing.budget = request_.fuzzing.searching.budget;
    const auto ask = [&] {
      Report report = stress(request_, console);
      report.repeat = repeat_of_search(*this, request_, report);
      return report;
    };
    return watch_.deliver(ask, request_, operands, delivery_, console);
  }

 private:
  StressRequest request_;
  Delivery delivery_;
  Watch watch_;
};

class InferCommand final : public Command {
 public:
  InferCommand()
      : Command({.name = "infer",
                 .operands = "[SAMPLE...]",
                 .most_operands = any_number,
                 .summary = "Guess an input.format from samples, and print it",
                 .example = "gauntlet infer test/ --statement task.txt --program brute.py"}) {
    options.text(statement_option(), request_.statement);
    options.text({"program", "TRUSTED", "a right program, to see how it reads"}, request_.program);
    add_sandbox_option(options, request_.sandbox);
  }

  ExitStatus run(std::span<const std::string> operands, Console& console) override {
    request_.samples.assign(operands.begin(), operands.end());
    console.show(infer_format(request_, console));
    return ExitStatus::passed;
  }

 private:
  InferRequest request_;
};

}  // namespace

CommandPtr stress_command() { return std::make_unique<StressCommand>(); }
CommandPtr infer_command() { return std::make_unique<InferCommand>(); }

}  // namespace gauntlet
