#include "runner/session/examine.hpp"

#include <fmt/format.h>

#include "reference/text/text.hpp"
#include "runner/language/words.hpp"
#include "runner/process/errors.hpp"
#include "runner/process/interrupt.hpp"
#include "runner/search/saved.hpp"
#include "runner/toolchain/sources.hpp"

namespace gauntlet {

SubmissionResult examine(const Context& context, const Submission& submission,
                         const Examination& examination) {
  SubmissionResult result{.path = submission.path, .name = submission.name};
  try {
    const Build build = context.build(submission.source);
    if (const auto* error = std::get_if<CompileError>(&build)) {
      result.language = error->language;
      result.verdict = Verdict::compile_error;
      result.message = error->message;
      return result;
    }
    const auto& program = std::get<Program>(build);
    result.language = program.language;
    result.warnings = program.sources->notes;
    const Contestant contestant = context.contestant(program);
    result.limits = contestant.limits;
    Limits& stated = result.problem_limits.emplace(context.problem_limits());
    stated.time = context.request().judging.time_limit.value_or(stated.time);
    stated.memory = context.request().judging.memory_limit.value_or(stated.memory);
    examination({context.problem(), context.toolchain(), program, contestant}, result);
    for (Counterexample& found : result.counterexamples) {
      found.errors = with_original_names(program, found.errors);
    }
    if (result.tried) result.tried->errors = with_original_names(program, result.tried->errors);
    result.finished = !interrupted();
  } catch (const Interrupted&) {
    result.finished = false;
  } catch (const JudgeError& error) {
    result.verdict = Verdict::judge_error;
    result.message = error.what();
  }
  return result;
}

SubmissionResult examine_among_others(const Context& context, const Submission& submission,
                                      const Examination& examination) {
  SubmissionResult refused{.path = submission.path,
                           .name = submission.name,
                           .verdict = Verdict::compile_error,
                           .message = submission.obstacle};
  if (!submission.obstacle.empty()) return refused;
  bool was_built = false;
  try {
    return examine(context, submission,
                   [&](const BuiltSubmission& built, SubmissionResult& result) {
                     was_built = true;
                     examination(built, result);
                   });
  } catch (const UsageError& error) {
    if (was_built) throw;  // Then it is the problem that is at fault, and for everyone.
    // The path may lead through a temporary folder.
    refused.message = replaced(error.what(), printable_line(submission.source.string()),
                               printable_line(submission.name));
    return refused;
  }
}

Report examine_alone(const Context& context, const Examination& examination) {
  Listener& listener = context.listener();
  Report report = context.new_report();
  const Submission submission = lone_submission(context.request().submissions.at(0));
  listener.begin("Building " + submission.name);
  report.submissions.push_back(
      examine(context, submission, [&](const BuiltSubmission& built, SubmissionResult& result) {
        listener.begin("Running " + submission.name);
        examination(built, result);
        listener.begin("Looking for the cause");
        if (result.verdict != Verdict::judge_error) explain(context, built, result);
      }));
  report.interrupted = interrupted();
  return report;
}

std::function<void(int runs, std::uint64_t bytes)> shrinking_shown_to(Listener& listener) {
  return [&listener](int runs, std::uint64_t bytes) {
    listener.update(
        fmt::format("Shrinking: {} after {}", counted(bytes, "byte"), counted(runs, "run")));
  };
}

void add_counterexample(const Context& context, const BuiltSubmission& built,
                        const Judgement& failure, const MinimiseOptions& options,
                        SubmissionResult& result) {
  WarmTrust trust;
  result.counterexamples.push_back(
      context.request().judging.shrink
          ? minimise(built.problem, built.contestant, trust, failure, options)
          : counterexample_from(failure));
  trust.report_to(result.warnings);
}

void explain(const Context& context, const BuiltSubmission& built, SubmissionResult& result) {
  if (result.counterexamples.empty() || !context.request().judging.explain) return;
  if (interrupted()) return;
  try {
    diagnose(built, context.seed(), result);
  } catch (const JudgeError& error) {
    // The verdict stands without an explanation.
    result.warnings.push_back(fmt::format("Could not look for the cause: {}", error.what()));
  }
}

void save_counterexamples(const Context& context, Report& report) {
  std::string failure;
  for (SubmissionResult& result : report.submissions) {
    try {
      for (Counterexample& found : result.counterexamples) {
        if (!found.truncated)
          save_counterexample(context.counterexample_folder(), context.problem(), found);
      }
    } catch (const JudgeError& error) {
      failure = error.what();
      result.warnings.push_back(
          fmt::format("The counterexample was not saved: {}. Name a folder with --out.", failure));
    }
  }
  // Only a folder that was asked for is a promise; the working folder may well be read-only.
  if (!failure.empty() && context.request().out) context.listener().fail(failure);
}

}  // namespace gauntlet
