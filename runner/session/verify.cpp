#include "runner/session/verify.hpp"

#include <variant>

#include <fmt/format.h>

#include "reference/text/text.hpp"
#include "runner/judge/grade.hpp"
#include "runner/judge/in_order.hpp"
#include "runner/load/jury_program.hpp"
#include "runner/process/interrupt.hpp"
#include "runner/result/score.hpp"
#include "runner/session/context.hpp"
#include "runner/session/test_set.hpp"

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

/// How a scored submission's points fall short of what was promised, if they do.
std::string points_shortfall(const JurySubmission& submission, const Scoring& scoring,
                             bool accepted, const SubmissionResult& result) {
  constexpr double slack = 1e-6;
  std::vector<GroupResult> groups = result.groups;
  groups.push_back({"secret", *result.points});
  for (const auto& [glob, least, most] : submission.scores) {
    bool is_checked = false;
    for (const GroupResult& group : groups) {
      const bool is_whole = &group == &groups.back();
      if (glob.empty() || glob == "secret" ? !is_whole
                                           : is_whole || !matches_glob(glob, group.name))
        continue;
      is_checked = true;
      if (group.points >= least - slack && group.points <= most + slack) continue;
      return fmt::format("it got {} points on {}, not {}{}", as_points(group.points),
                         printable_line(group.name), as_points(least),
                         least == most ? "" : " to " + as_points(most));
    }
    if (!is_checked) return fmt::format("no group matches {}", printable_line(glob));
  }
  if (!submission.partial) return "";
  const auto best = scoring.lower_is_better ? scoring.min_points : scoring.max_points;
  if (result.points == best) return "it got the best score";
  return accepted || result.points > 0 ? "" : "it was rejected as a whole";
}

/// As `run_promised_cases` below, for a problem with points.
std::string run_scored_cases(const Context& context, bool all, const JurySubmission& submission,
                             const Program& program, const TestSet& set, SubmissionResult& result) {
  const Contestant contestant = context.contestant(program);
  result.language = program.language;
  result.limits = contestant.limits;
  // A promise about verdicts speaks of every case, whether or not it can change the points.
  grade_cases(
      context.problem(), contestant, set.cases,
      {.all = true, .scoring = &*set.scoring, .skip_needless = !all && submission.promises.empty()},
      result);
  throw_if_interrupted();
  result.unmarked_cases = set.unmarked;
  const bool accepted = add_score(set.scoring, result);
  PromiseCheck check(submission.promises);
  for (const CaseResult& test : result.cases) check.note(test.name, package_verdicts(test.verdict));
  const std::string shortfall = check.shortfall();
  return shortfall.empty() ? points_shortfall(submission, *set.scoring, accepted, result)
                           : shortfall;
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
                                                           const TestSet& set) {
  if (!set.scoring && (submission.partial || !submission.scores.empty())) {
    return SkippedSubmission{submission.name, "it is promised points, but the problem gives none"};
  }
  if (!submission.language && !is_directory(submission.path) &&
      !context.toolchain().recognises(submission.path)) {
    return SkippedSubmission{submission.name, "its language is not set up"};
  }
  if (!submission.unchecked.empty())
    return SkippedSubmission{submission.name, submission.unchecked};

  SubmissionResult result{.path = "submissions/" + submission.name,
                          .name = submission.name,
                          .total_cases = set.cases.size()};
  std::string shortfall;
  try {
    Build build;
    try {
      const auto share = share_machine();
      build = build_submission(context.toolchain(), submission);
    } catch (const JudgeError& missing_compiler) {
      return SkippedSubmission{submission.name, missing_compiler.what()};
    }
    if (const auto* error = std::get_if<CompileError>(&build)) {
      result.verdict = Verdict::compile_error;
      result.language = error->language;
      result.message = error->message;
      if (submission.exact != "CE") shortfall = "it does not compile";
    } else {
      const auto& program = std::get<Program>(build);
      shortfall = set.scoring
                      ? run_scored_cases(context, all, submission, program, set, result)
                      : run_promised_cases(context, all, submission, program, set.cases, result);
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
  const TestSet set = test_set_for(request, context);
  const Limits limits = context.problem_limits();  // Derived now, while nothing else runs.

  Report report = context.new_report();
  report.is_class = true;
  report.keep_going = set.scoring.has_value();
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
            [&, outcome = verified(context, request.grading.all, submissions[index], set)] {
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
