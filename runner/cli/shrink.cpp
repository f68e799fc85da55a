#include "runner/cli/examine.hpp"
#include "runner/cli/options.hpp"
#include "runner/search/minimise.hpp"

namespace gauntlet {
namespace {

ExitStatus run_shrink(const Arguments& arguments) {
  const Context context(arguments);
  context.require_reference();
  const std::string input = context.legal_input(arguments.operand(2));
  Progress progress;
  MinimiseOptions options{.seed = context.seed(), .on_progress = shrinking_shown_on(progress)};
  if (const auto runs = arguments.integer("runs", 1, most_runs)) {
    options.runs = static_cast<int>(*runs);
  }
  options.time = context.budget().value_or(options.time);

  Report report =
      examine_operand(context, progress, [&](const BuiltSubmission& built, auto& result) {
        const Judgement judgement = judge_given_input(context, built, input, result);
        if (judgement.verdict == Verdict::accepted) {
          result.warnings.emplace_back(
              "The program passes this input, so there is nothing to shrink. `gauntlet fuzz` "
              "searches "
              "for one that it fails.");
          return;
        }
        WarmTrust trust;
        result.counterexamples.push_back(
            minimise(built.problem, built.contestant, trust, judgement, options));
        trust.report_to(result.warnings);
      });
  return save_and_deliver(context, report);
}

}  // namespace

Command shrink_command() {
  const std::vector<Option> own{
      {"runs", "N", "stop shrinking after this many runs (1000)"},
      {"budget", "SECONDS", "stop shrinking after this long (20)"},
      counterexamples_option,
  };
  return {.name = "shrink",
          .operands = "PROBLEM SUBMISSION [INPUT]",
          .least_operands = 2,
          .most_operands = 3,
          .summary = "Make an input that breaks a program as small as can be found",
          .example = "gauntlet shrink snake my_snake.cpp failing.txt",
          .options = all_of({own, report_options(), running_options()}),
          .run = run_shrink};
}

}  // namespace gauntlet
