#include "runner/session/listings.hpp"

#include "runner/cli/options.hpp"

namespace gauntlet {
namespace {

class ProblemsCommand final : public Command {
 public:
  ProblemsCommand()
      : Command({.name = "problems",
                 .operands = "[PROBLEM]",
                 .most_operands = 1,
                 .summary = "List the problems with their scenarios, properties and known mistakes",
                 .example = "gauntlet problems snake"}) {
    add_sandbox_option(options, request_.sandbox);
  }

  ExitStatus run(std::span<const std::string> operands, Console& console) override {
    if (!operands.empty()) request_.problem = operands[0];
    console.show(list_problems(request_, console));
    return ExitStatus::passed;
  }

 private:
  Request request_;
};

class DoctorCommand final : public Command {
 public:
  DoctorCommand()
      : Command({.name = "doctor",
                 .summary = "Say which sandbox and languages work here, and how to mend the rest",
                 .example = "gauntlet doctor"}) {
    add_sandbox_option(options, sandbox_);
  }

  ExitStatus run(std::span<const std::string> /*operands*/, Console& console) override {
    console.show(check_machine(sandbox_, console));
    return ExitStatus::passed;
  }

 private:
  std::optional<SandboxLevel> sandbox_;
};

}  // namespace

CommandPtr problems_command() { return std::make_unique<ProblemsCommand>(); }
CommandPtr doctor_command() { return std::make_unique<DoctorCommand>(); }

}  // namespace gauntlet
