#include "runner/session/worst.hpp"

#include <fmt/format.h>

#include "runner/process/interrupt.hpp"
#include "runner/search/saved.hpp"
#include "runner/search/worst.hpp"
#include "runner/session/examine.hpp"
#include "runner/session/guess.hpp"

namespace gauntlet {
namespace {

constexpr std::chrono::seconds usual_worst_budget{20};

/// The reference is asked briefly, since it may well be a brute force.
void answer_if_quick(const Problem& problem, Counterexample& found) {
  found.answered = false;
  if (!problem.reference.solve || interrupted()) return;
  try {
    const Deadline deadline(std::chrono::seconds(3));
    found.expected = problem.reference.solve(found.input);
    found.answered = true;
  } catch (const std::runtime_error&) {
    // The input is what was asked for, and it is worth keeping without an answer.
  }
}

/// Only a validator can say that sizes beyond those of the stored tests are legal.
FormatUsed adopt_a_guess(Context& context) {
  const Problem& problem = context.problem();
  context.listener().begin("Guessing the input format");
  try {
    const Guess guess =
        guess_for(problem, hints_in(problem), &context.toolchain().sandbox(), nullptr);
    const std::string reading = guess.vouched_reading();
    context.replace_problem(under_reading(problem, guess.format, reading));
    return guess.used(reading);
  } catch (const CannotGuess&) {
    context.require_generator();
    throw;
  }
}

void write_up(const Context& context, const WorstCase& found, SubmissionResult& result) {
  const Trial& costliest = *found.costliest;
  Counterexample kept = counterexample_from(costliest, Bytes{UINT64_MAX});
  answer_if_quick(context.problem(), kept);
  // An input that breaks nothing is no counterexample, and `fuzz` need not replay it.
  const std::filesystem::path folder = costliest.failed() || context.request().out
                                           ? context.counterexample_folder()
                                           : context.counterexample_folder() / "worst";
  try {
    save_counterexample(folder, context.problem(), kept);
  } catch (const JudgeError& error) {
    result.warnings.push_back(
        fmt::format("The input was not saved: {}. Name a folder with --out.", error.what()));
    if (context.request().out) context.listener().fail(error.what());
  }
  const std::string& law = found.growing.law;
  result.worst = {kept.saved_as, kept.input.size(), costliest.run.usage,
                  law.empty() ? std::nullopt : std::optional(law), found.growing.line};
  result.verdict = costliest.verdict;
  if (costliest.failed()) result.counterexamples.push_back(std::move(kept));
}

}  // namespace

Report worst(const WorstRequest& request, Listener& listener) {
  Context context({"worst", true}, request, listener);
  if (context.problem().start_referee) {
    throw UsageError(
        "`worst` cannot search an interactive problem, whose cost depends on a dialogue.");
  }
  Report report = context.new_report();
  if (!context.problem().generator.explore) report.format = adopt_a_guess(context);
  WorstOptions options{
      context.seed(),         request.memory,
      request.searching.runs, request.searching.budget,
      context.jobs(),         [&](std::string_view step) { listener.begin(step); }};
  if (!options.runs && !options.budget) options.budget = usual_worst_budget;
  const Submission submission = lone_submission(request.submissions.front());
  listener.begin("Building " + submission.name);
  report.submissions.push_back(
      examine(context, submission, [&](const BuiltSubmission& built, SubmissionResult& result) {
        const WorstCase found = find_worst_case(built.problem, built.contestant, options);
        result.runs = found.runs;
        result.search = found.summary;
        if (found.costliest) return write_up(context, found, result);
        throw_if_interrupted();
        throw JudgeError(
            "no legal input of full size could be made in time. Give a larger --budget.");
      }));
  report.interrupted = interrupted();
  return report;
}

}  // namespace gauntlet
