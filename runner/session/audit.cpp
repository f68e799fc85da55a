#include "runner/session/audit.hpp"

#include <deque>

#include <fmt/format.h>

#include "reference/text/text.hpp"
#include "runner/judge/grade.hpp"
#include "runner/mutate/audit.hpp"
#include "runner/mutate/mutator.hpp"
#include "runner/search/saved.hpp"
#include "runner/session/examine.hpp"
#include "runner/session/guess.hpp"

namespace gauntlet {
namespace {

constexpr std::chrono::milliseconds usual_audit_budget = std::chrono::seconds(60);

Program compiled(Build build, const std::filesystem::path& source) {
  if (const auto* error = std::get_if<CompileError>(&build)) {
    throw UsageError(
        fmt::format("{} does not compile:\n{}", printable_line(source.string()), error->message));
  }
  return std::get<Program>(std::move(build));
}

/// The reference, or for a built-in problem the quickest to run of its accepted submissions.
Program usual_solution(const Context& context) {
  const Problem& problem = context.problem();
  if (problem.reference_program) return problem.reference_program();
  std::optional<Program> chosen;
  for (const JurySubmission& submission :
       problem.load_submissions ? problem.load_submissions() : std::vector<JurySubmission>()) {
    if (!submission.accepted || (chosen && !chosen->starts_slowly())) continue;
    try {
      Program program = compiled(context.build(submission.path), submission.path);
      if (!chosen || !program.starts_slowly()) chosen = std::move(program);
    } catch (const JudgeError&) {
      // Its language is not installed, and another's may be.
    }
  }
  if (chosen) return *chosen;
  throw UsageError(
      fmt::format("{} has no reference to plant mistakes in. Name a right solution after it.",
                  printable_line(problem.name)));
}

std::vector<Program> solutions_of(const Context& context) {
  std::vector<Program> programs;
  programs.reserve(context.request().submissions.size());
  for (const std::string& path : context.request().submissions) {
    programs.push_back(compiled(context.build(path), path));
  }
  if (programs.empty()) programs.push_back(usual_solution(context));
  for (const Program& program : programs) {
    if (const auto obstacle = obstacle_to_mutating(context.problem(), program)) {
      throw UsageError(fmt::format("cannot plant mistakes in {}: {}.",
                                   printable_line(program.source.string()), *obstacle));
    }
  }
  return programs;
}

/// Lets the first solution answer where there is no reference, and guesses a format where nothing
/// makes inputs. Returns that guess.
std::optional<FormatUsed> provide_inputs(Context& context, const Program& solution) {
  Problem problem = context.problem();
  if (!problem.reference.solve) {
    problem.reference.solve = [contestant = context.contestant(solution)](std::string_view input) {
      const Run run = contestant.start_cold(contestant.limits)->run(Content(std::string(input)));
      if (run.ending == Ending::exited && run.code == 0) return run.output.text();
      throw JudgeError("the solution " + describe_ending(run, contestant.limits));
    };
  }
  std::optional<FormatUsed> guessed;
  try {
    if (!problem.generator.explore) {
      const Guess guess =
          guess_for(problem, hints_in(problem), &context.toolchain().sandbox(), &solution);
      guessed = guess.used(guess.vouched_reading());
      problem = under_reading(problem, guess.format, guessed->text);
    }
  } catch (const CannotGuess&) {
    // The audit then warns that it searched for nothing.
  }
  context.replace_problem(std::move(problem));
  return guessed;
}

/// A solution's verdict on the tests, which it must pass.
SubmissionResult tested(const Context& context, const BuiltSubmission& built,
                        const std::vector<TestCase>& tests) {
  SubmissionResult result{.path = built.program.source,
                          .name = built.program.source.filename(),
                          .language = built.program.language,
                          .limits = built.contestant.limits};
  context.listener().begin("Running " + result.name);
  const auto failed =
      grade_cases(built.problem, built.contestant, tests, {.jobs = context.jobs()}, result);
  if (!failed) return result;
  throw UsageError(fmt::format(
      "{} gets {} on {} ({}), and an audit needs right solutions. `fix` looks for the mistake.",
      printable_line(result.name), code_of(result.verdict),
      printable_line(failed->judgement.test.name), failed->judgement.detail));
}

}  // namespace

Report audit(const AuditRequest& request, Listener& listener) {
  Context context({"audit"}, request, listener);
  const Problem& problem = context.problem();
  // The cases that `grade` makes up beside the stored ones are nobody's to improve.
  std::vector<TestCase> tests = stored_cases(problem);
  if (tests.empty()) tests = problem.load_cases();
  const std::vector<Program> programs = solutions_of(context);
  Report report = context.new_report();
  report.format = provide_inputs(context, programs.front());
  std::deque<Contestant> contestants;
  std::vector<BuiltSubmission> solutions;
  for (const Program& program : programs) {
    solutions.push_back({problem, context.toolchain(), program,
                         contestants.emplace_back(context.contestant(program))});
    report.submissions.push_back(tested(context, solutions.back(), tests));
  }
  AuditResult found = audit_tests(
      solutions, tests,
      {context.seed(), request.budget.value_or(usual_audit_budget), context.jobs(),
       [&](std::string_view step) { listener.begin(step); }, report.format.has_value()});
  for (const std::string& warning : found.warnings)
    report.submissions.front().warnings.push_back(warning);
  try {
    for (std::size_t at = 0; request.out && at < found.cases.size(); ++at) {
      const TestCase& test = found.cases[at];
      found.summary.new_cases[at].saved_as =
          write_case(*request.out, test.name, test.input.text(), test.answer.text());
    }
  } catch (const JudgeError& error) {
    listener.fail(error.what());
  }
  report.mutants = std::move(found.mistakes);
  report.audit = std::move(found.summary);
  return report;
}

}  // namespace gauntlet
