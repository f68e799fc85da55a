#include "runner/session/audit.hpp"

#include "runner/cli/deliver.hpp"
#include "runner/cli/options.hpp"

namespace gauntlet {
namespace {

class AuditCommand final : public Command {
 public:
  AuditCommand()
      : Command({.name = "audit",
                 .operands = "PROBLEM [SOLUTION...]",
                 .least_operands = 1,
                 .most_operands = any_number,
                 .summary = "Plant mistakes in right solutions, and say which the tests miss",
                 .example = "gauntlet audit maxsum --out more_tests"}) {
    options.text({"out", "DIR", "write a few cases that catch what was missed"}, request_.out);
    options.seconds({"budget", "SECONDS", "stop searching after about this long (60)"},
                    request_.budget, most_budget);
    delivery_.add_options(options);
    add_running_options(options, request_);
  }

  ExitStatus run(std::span<const std::string> operands, Console& console) override {
    request_.problem = operands[0];
    request_.submissions.assign(operands.begin() + 1, operands.end());
    delivery_.check();
    return delivery_.deliver(audit(request_, console), request_.problem, console);
  }

 private:
  AuditRequest request_;
  Delivery delivery_;
};

}  // namespace

CommandPtr audit_command() { return std::make_unique<AuditCommand>(); }

}  // namespace gauntlet
