#include "runner/cli/deliver.hpp"
#include "runner/cli/examine.hpp"
#include "runner/cli/options.hpp"

namespace gauntlet {
namespace {

ExitStatus run_try(const Arguments& arguments) {
  const Context context(arguments);
  context.require_reference();
  const std::string input = context.legal_input(arguments.operand(2));
  Progress progress;
  const auto run_once = [&](const BuiltSubmission& built, SubmissionResult& result) {
    const Judgement judgement = judge_given_input(context, built, input, result);
    result.tried = counterexample_from(judgement);
    if (judgement.verdict != Verdict::accepted) result.counterexamples.push_back(*result.tried);
  };
  return deliver(examine_operand(context, progress, run_once), arguments);
}

}  // namespace

Command try_command() {
  return {.name = "try",
          .operands = "PROBLEM SUBMISSION [INPUT]",
          .least_operands = 2,
          .most_operands = 3,
          .summary = "Run a program on one input, and show its answer beside the right one",
          .example = "gauntlet try robots Main.java input.txt",
          .options = all_of({report_options(), running_options()}),
          .run = run_try};
}

}  // namespace gauntlet
