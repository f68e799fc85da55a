#include "runner/session/authoring.hpp"

#include "runner/cli/options.hpp"
#include "runner/process/errors.hpp"

namespace gauntlet {
namespace {

class InitCommand final : public Command {
 public:
  InitCommand()
      : Command({.name = "init",
                 .operands = "DIR",
                 .least_operands = 1,
                 .most_operands = 1,
                 .summary = "Start a problem of your own from a working example",
                 .example = "gauntlet init maxsum"}) {}

  ExitStatus run(std::span<const std::string> operands, Console& console) override {
    console.show(init_problem(operands[0]));
    return ExitStatus::passed;
  }
};

class ExportCommand final : public Command {
 public:
  ExportCommand()
      : Command(
            {.name = "export",
             .operands = "PROBLEM --out DIR",
             .least_operands = 1,
             .most_operands = 1,
             .summary = "Write a problem and its counterexamples as a package for an ICPC judge",
             .example = "gauntlet export snake --out snakepackage"}) {
    options.text({"out", "DIR", "the package's folder; nothing there is overwritten"},
                 request_.out);
    options.text({"counterexamples", "DIR", "where those are kept (counterexamples/<problem>)"},
                 request_.counterexamples);
    add_sandbox_option(options, request_.sandbox);
  }

  ExitStatus run(std::span<const std::string> operands, Console& console) override {
    request_.problem = operands[0];
    if (!request_.out) throw UsageError("say where the package goes, with --out DIR");
    console.show(export_problem(request_, console));
    return ExitStatus::passed;
  }

 private:
  ExportRequest request_;
};

}  // namespace

CommandPtr init_command() { return std::make_unique<InitCommand>(); }
CommandPtr export_command() { return std::make_unique<ExportCommand>(); }

}  // namespace gauntlet
