#include "runner/session/verify.hpp"

#include <variant>

#include <fmt/format.h>

#include "reference/text/text.hpp"
#include "runner/judge/in_order.hpp"
#include "runner/load/jury_program.hpp"
#include "runner/session/context.hpp"

namespace gauntlet {
namespace {

std::vector<PackageVerdict> package_verdicts(Verdict verdict) {
  using enum PackageVerdict;
  switch (verdict) {
    case Verdict::accepted: return {accepted};
    case Verdict::time_limit: return {time_limit};
    case Verdict::memory_limit:
    case Verdict::runtime_error: return {run_time_error};
    // Other judges let such a program run on, or make its writes fail.
    case Verdict::output_limit: return {wrong_answer, time_limit, run_time_error};
    default: return {wrong_answer};
  }
}

/// Runs cases until the outcome is known, and returns how the promises were broken.
std::string run_promised_cases(const Context& context, bool all, const JurySubmission& submission,
                               const Program& program, const std::vector<TestCase>& cases,
                               SubmissionResult& result) {
  const Contestant contestant = context.contestant(program);
  result.language = program.language;
  result.limits = contestant.limits;
  Judge judge(context.problem(), contestant);
  PromiseCheck check(submission.promises);
  for (const TestCase& test : cases) {
    const Verdict verdict = result.cases.emplace_back(case_result_from(judge.judge(test))).verdict;
    ++result.runs;
    if (result.verdict == Verdict::accepted) result.verdict = verdict;
    check.note(test.name, package_verdicts(verdict));
    if (all) continue;
    // Further timeouts would take long, and could seldom break the promise.
    const bool timed_out_as_due = verdict == Verdict::time_limit && check.shortfall().empty();
    if (submission.exact ? verdict != Verdict::accepted : check.settled() || timed_out_as_due)
      break;
  }
  return check.shortfall();
}

std::variant<SubmissionResult, SkippedSubmission> verified(const Context& context, bool all,
                                                           const JurySubmission& submission,
                                                           const std::vector<TestCase>& cases) {
  if (!submission.language && !is_directory(submission.path) &&
      !context.toolchain().recognises(submission.path)) {
    return SkippedSubmission{submission.name, "its language is not set up"};
  }
  if (!submission.unchecked.empty())
    return SkippedSubmission{submission.name, submission.unchecked};

  SubmissionResult result{.path = "submissions/" + submission.name,
                          .name = submission.name,
                          .total_cases = cases.size()};
  std::string shortfall;
  try {
    const Build build = [&] {
      const auto share = share_machine();
      return build_submission(context.toolchain(), submission);
    }();
    if (const auto* error = std::get_if<CompileError>(&build)) {
      result.verdict = Verdict::compile_error;
      result.language = error->language;
      result.message = error->message;
      if (submission.exact != "CE") shortfall = "it does not compile";
    } else {
      shortfall =
          run_promised_cases(context, all, submission, std::get<Program>(build), cases, result);
      if (submission.exact && submission.exact != code_of(result.verdict)) {
        shortfall = fmt::format("gauntlet.yaml promises {}", *submission.exact);
      }
    }
  } catch (const UsageError& no_program_here) {
    return SkippedSubmission{submission.name, no_program_here.what()};
  } catch (const JudgeError& error) {
    result.verdict = Verdict::judge_error;
    result.message = error.what();
    shortfall = "it could not be judged";
  }
  result.promise = PromiseResult{shortfall.empty(), shortfall};
  return result;
}

}  // namespace

Report verify_package(const GradeRequest& request, Listener& listener) {
  const Context context({"grade"}, request, listener);
  const Problem& problem = context.problem();
  const std::vector<JurySubmission> submissions = problem.load_submissions();
  if (submissions.empty()) {
    throw UsageError(fmt::format(
        "name a submission to grade: {} has none of its own in submissions/accepted/ or the like.",
        printable_line(problem.name)));
  }
  const std::vector<TestCase> cases = problem.load_cases();
  const Limits limits = context.problem_limits();  // Derived now, while nothing else runs.

  Report report = context.new_report();
  report.is_class = true;
  report.package = CheckedPackage{problem.title};
  if (problem.derive_time_limit && !request.judging.time_limit) {
    report.package->derived_time_limit = limits.time;
  }
  std::size_t upcoming = 0;
  try {
    run_in_order(context.jobs(), [&]() -> Task {
      if (upcoming == submissions.size()) return {};
      return [&, index = upcoming++](int /*worker*/) {
        listener.begin(fmt::format("Submission {} of {}", index + 1, submissions.size()));
        return Outcome{
            [&, outcome = verified(context, request.grading.all, submissions[index], cases)] {
              if (const auto* result = std::get_if<SubmissionResult>(&outcome)) {
                report.submissions.push_back(*result);
              } else {
                report.skipped.push_back(std::get<SkippedSubmission>(outcome));
              }
            }};
      };
    });
  } catch (const Interrupted&) {
    report.interrupted = true;
  }
  if (report.submissions.empty() && !report.interrupted) {
    throw UsageError(fmt::format("none of the problem's own submissions can be checked. {}: {}",
                                 printable_line(report.skipped.front().name),
                                 report.skipped.front().message));
  }
  return report;
}

}  // namespace gauntlet
