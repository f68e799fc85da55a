#include "runner/cli/verify.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "reference/text/text.hpp"
#include "runner/cli/console.hpp"
#include "runner/cli/deliver.hpp"
#include "runner/judge/in_order.hpp"
#include "runner/load/jury_program.hpp"
#include "runner/process/errors.hpp"
#include "runner/report/layout.hpp"
#include "runner/result/json.hpp"

namespace gauntlet {
namespace {

/// What became of one of the jury's submissions.
struct Verified {
  SubmissionResult result;
  std::string shortfall;  ///< How it broke its promise, if it did.
  std::string skipped;    ///< Why it was not run, if it was not.
};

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
std::string run_promised_cases(const Context& context, const JurySubmission& submission,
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
    if (context.arguments().has("all")) continue;
    // Further timeouts would take long, and could seldom break the promise.
    const bool timed_out_as_due = verdict == Verdict::time_limit && check.shortfall().empty();
    if (submission.exact ? verdict != Verdict::accepted : check.settled() || timed_out_as_due)
      break;
  }
  return check.shortfall();
}

Verified verified(const Context& context, const JurySubmission& submission,
                  const std::vector<TestCase>& cases) {
  Verified outcome{.result = {.path = "submissions/" + submission.name,
                              .name = submission.name,
                              .total_cases = cases.size()},
                   .skipped = submission.unchecked};
  if (!submission.language && !is_directory(submission.path) &&
      !context.toolchain().recognises(submission.path)) {
    outcome.skipped = "its language is not set up";
  }
  if (!outcome.skipped.empty()) return outcome;
  SubmissionResult& result = outcome.result;
  try {
    const Build build = [&] {
      const auto share = share_machine();
      return build_submission(context.toolchain(), submission);
    }();
    if (const auto* error = std::get_if<CompileError>(&build)) {
      result.verdict = Verdict::compile_error;
      result.language = error->language;
      result.message = error->message;
      if (submission.exact != "CE") outcome.shortfall = "it does not compile";
      return outcome;
    }
    outcome.shortfall =
        run_promised_cases(context, submission, std::get<Program>(build), cases, result);
    if (submission.exact && submission.exact != code_of(result.verdict)) {
      outcome.shortfall = fmt::format("gauntlet.yaml promises {}", *submission.exact);
    }
  } catch (const UsageError& no_program_here) {
    outcome.skipped = no_program_here.what();
  } catch (const JudgeError& error) {
    result.verdict = Verdict::judge_error;
    result.message = error.what();
    outcome.shortfall = "it could not be judged";
  }
  return outcome;
}

std::vector<std::string> verified_row(const Verified& outcome) {
  const SubmissionResult& result = outcome.result;
  const std::string name = printable_line(result.name);
  if (!outcome.skipped.empty()) {
    return {name, "-", "", "", "skipped: " + printable_line(outcome.skipped, 400)};
  }
  std::chrono::duration<double> slowest{};
  for (const CaseResult& one : result.cases) {
    slowest = std::max<decltype(slowest)>(slowest, one.usage.cpu);
  }
  const bool kept = outcome.shortfall.empty();
  return {name, std::string(code_of(result.verdict)),
          fmt::format("{}/{}", result.cases.size(), result.total_cases),
          fmt::format("{:.2f} s", slowest.count()),
          inked(kept ? "kept" : "BROKEN: " + outcome.shortfall, kept ? Ink::good : Ink::bad,
                use_colour())};
}

/// What a problem setter needs in order to see why a promise was broken.
std::string broken_details(const SubmissionResult& result) {
  const std::string name = printable_line(result.name);
  if (!result.message.empty()) return fmt::format("\n{}:\n{}", name, indented(result.message));
  if (result.cases.empty() || result.cases.back().detail.empty()) return "";
  const CaseResult& last = result.cases.back();
  return fmt::format("\n{} on {}:\n{}", name, printable_line(last.name), indented(last.detail));
}

void print_verified(const Context& context, const Report& report,
                    const std::vector<Verified>& outcomes) {
  std::vector<std::vector<std::string>> rows{{"submission", "verdict", "cases", "time", "promise"}};
  std::string details;
  std::size_t broken = 0;
  for (const Verified& outcome : outcomes) {
    rows.push_back(verified_row(outcome));
    if (outcome.shortfall.empty()) continue;
    ++broken;
    details += broken_details(outcome.result);
  }
  const Problem& problem = context.problem();
  const bool derived = problem.derive_time_limit && !context.arguments().has("time-limit");
  const std::size_t checked = report.submissions.size();
  print(fmt::format("{}{}\n{}: {} kept, {} broken, {} skipped{}. {}Sandbox: {}.\n",
                    aligned(rows, "<<>><"), details, printable_line(problem.title),
                    counted(checked - broken, "promise"), broken, outcomes.size() - checked,
                    report.interrupted ? ", then interrupted" : "",
                    derived ? fmt::format("Derived time limit: {} s. ",
                                          context.problem_limits().time.count() / 1000.0)
                            : "",
                    report.sandbox));
}

/// The usual document, with `promise` in each submission and a list of those that were `skipped`.
void print_verified_json(const Report& report, const std::vector<Verified>& outcomes) {
  std::string text;
  write_json(report, [&](std::string_view piece) { text += piece; });
  auto document = nlohmann::ordered_json::parse(text);
  document["skipped"] = nlohmann::ordered_json::array();
  std::size_t position = 0;
  for (const auto& [result, shortfall, skipped] : outcomes) {
    if (skipped.empty()) {
      document["submissions"][position++]["promise"] = {{"kept", shortfall.empty()},
                                                        {"message", shortfall}};
    } else {
      document["skipped"].push_back({{"name", result.name}, {"message", skipped}});
    }
  }
  print(document.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace) + "\n");
}

/// Fills `outcomes` in order, so that they survive an interrupt.
void verify_each(const Context& context, const std::vector<JurySubmission>& submissions,
                 const std::vector<TestCase>& cases, std::vector<Verified>& outcomes) {
  Progress progress;
  std::size_t upcoming = 0;
  run_in_order(context.jobs(), [&]() -> Task {
    if (upcoming == submissions.size()) return {};
    return [&, index = upcoming++](int) {
      progress.begin(fmt::format("Submission {} of {}", index + 1, submissions.size()));
      return Outcome{[&, outcome = verified(context, submissions[index], cases)] {
        outcomes.push_back(outcome);
      }};
    };
  });
}

}  // namespace

ExitStatus verify_package(const Context& context) {
  const Problem& problem = context.problem();
  const std::vector<JurySubmission> submissions = problem.load_submissions();
  if (submissions.empty()) {
    throw UsageError(fmt::format(
        "name a submission to grade: {} has none of its own in submissions/accepted/ or the like.",
        printable_line(problem.name)));
  }
  for (const char* option : {"cases", "shard", "state", "language", "shrink"}) {
    if (!context.arguments().has(option)) continue;
    throw UsageError(fmt::format("--{} needs a submission: name one after PROBLEM.", option));
  }
  check_report_files(context.arguments());
  const std::vector<TestCase> cases = problem.load_cases();
  // A time limit is derived now, while nothing else runs.
  context.problem_limits();

  Report report = context.new_report();
  report.is_class = true;
  std::vector<Verified> outcomes;
  try {
    verify_each(context, submissions, cases, outcomes);
  } catch (const Interrupted&) {
    report.interrupted = true;
  }
  ExitStatus status = report.interrupted ? ExitStatus::interrupted : ExitStatus::passed;
  for (const auto& [result, shortfall, skipped] : outcomes) {
    if (skipped.empty()) report.submissions.push_back(result);
    if (!shortfall.empty()) status = std::max(status, ExitStatus::failed);
    if (result.verdict == Verdict::judge_error) status = std::max(status, ExitStatus::judge_error);
  }
  if (report.submissions.empty() && !report.interrupted) {
    throw UsageError(fmt::format("none of the problem's own submissions can be checked. {}: {}",
                                 printable_line(outcomes.front().result.name),
                                 outcomes.front().skipped));
  }
  deliver(report, context.arguments(), [&] {
    if (context.arguments().has("json")) return print_verified_json(report, outcomes);
    print_verified(context, report, outcomes);
  });
  return status;
}

}  // namespace gauntlet
