#include "runner/session/generate.hpp"

#include "runner/cli/options.hpp"
#include "runner/process/errors.hpp"

namespace gauntlet {
namespace {

class GenerateCommand final : public Command {
 public:
  GenerateCommand()
      : Command(
            {.name = "generate",
             .operands = "PROBLEM --out DIR",
             .least_operands = 1,
             .most_operands = 1,
             .summary = "Write test cases, or a small set that breaks given programs",
             .example = "gauntlet generate snake --out tests --count 50 --scenario tail-chase"}) {
    options.text({"out", "DIR", "where the .in and .ans files go; nothing there is overwritten"},
                 request_.out);
    options.whole({"count", "N", "make N new cases instead of the problem's test set"},
                  request_.count, 1, 1'000'000);
    add_scenario_option(options, request_.searching);
    options.texts(
        {"against", "SUBMISSION...", "make a small set that breaks these files or folders"},
        request_.submissions);
    options.whole({"runs", "N", "with --against, the most inputs to try on each (2000)"},
                  request_.searching.runs, 1, most_runs);
    options.seconds({"budget", "SECONDS", "with --against, the longest search for each (10)"},
                    request_.searching.budget, most_budget);
    add_running_options(options, request_);
  }

  ExitStatus run(std::span<const std::string> operands, Console& console) override {
    request_.problem = operands[0];
    if (!request_.out) throw UsageError("say where the cases go, with --out DIR");
    if (!request_.submissions.empty()) return run_against(console);
    if (request_.searching.runs || request_.searching.budget) {
      throw UsageError(
          "--runs and --budget bound the searches of --against; did you mean --count?");
    }
    console.show(generate(request_, console));
    return ExitStatus::passed;
  }

 private:
  ExitStatus run_against(Console& console) const {
    if (request_.count)
      throw UsageError("--against chooses how many cases are needed; leave out --count");
    const GeneratedAgainst made = generate_against(request_, console);
    console.show(made);
    ExitStatus status = ExitStatus::wrong_call;
    for (const GeneratedAgainst::Target& target : made.submissions) {
      if (target.ran) {
        status = ExitStatus::passed;
      } else if (target.verdict == Verdict::judge_error) {
        return ExitStatus::judge_error;
      }
    }
    return status;
  }

  GenerateRequest request_;
};

}  // namespace

CommandPtr generate_command() { return std::make_unique<GenerateCommand>(); }

}  // namespace gauntlet
