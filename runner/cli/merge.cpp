#include "runner/session/merge.hpp"

#include "runner/cli/deliver.hpp"

namespace gauntlet {
namespace {

class MergeCommand final : public Command {
 public:
  MergeCommand()
      : Command({.name = "merge",
                 .operands = "REPORT...",
                 .least_operands = 1,
                 .most_operands = any_number,
                 .summary = "Join the JSON reports of a job's shards into one report",
                 .example = "gauntlet merge shard-*.json --csv grades.csv"}) {
    delivery_.add_options(options);
  }

  ExitStatus run(std::span<const std::string> operands, Console& console) override {
    delivery_.check();
    Report report = merge_reports({{operands.begin(), operands.end()}, delivery_.html.has_value()});
    const std::string problem = report.problem;
    return delivery_.deliver(std::move(report), problem, console);
  }

 private:
  Delivery delivery_;
};

}  // namespace

CommandPtr merge_command() { return std::make_unique<MergeCommand>(); }

}  // namespace gauntlet
