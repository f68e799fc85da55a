#include "runner/session/fix.hpp"

#include <fmt/format.h>

#include "reference/text/unicode.hpp"
#include "runner/judge/grade.hpp"
#include "runner/mutate/diff.hpp"
#include "runner/mutate/evidence.hpp"
#include "runner/mutate/repair.hpp"
#include "runner/process/files.hpp"
#include "runner/process/interrupt.hpp"
#include "runner/search/saved.hpp"
#include "runner/session/derailing.hpp"
#include "runner/session/examine.hpp"
#include "runner/session/guess.hpp"
#include "runner/toolchain/sources.hpp"

namespace gauntlet {
namespace {

constexpr std::chrono::milliseconds usual_fix_budget = std::chrono::seconds(60);
constexpr std::chrono::milliseconds longest_hunt = std::chrono::seconds(10);
/// A run that never ends on so little input is a hang, not slow work.
constexpr Bytes largest_to_hang_on = kibibytes(1);

/// The name that `git apply` will look for, from the folder that gauntlet was started in.
std::string path_in_patch(const std::filesystem::path& file) {
  const std::filesystem::path relative =
      std::filesystem::absolute(file).lexically_normal().lexically_relative(
          std::filesystem::current_path());
  return relative.empty() || *relative.begin() == ".." ? file.filename() : relative;
}

void add_patch(const Program& program, Repair& repair) {
  const SourceFile& main = program.sources->files.front();
  const std::filesystem::path& file = main.path;
  const std::string saved = read_file(file, largest_sources);
  repair.patch_file =
      unified_diff(path_in_patch(file), saved, as_saved(saved, main.text, repair.source));
  repair.patch = is_utf8(repair.patch_file) && repair.patch_file.find('\0') == std::string::npos
                     ? repair.patch_file
                     : unified_diff(path_in_patch(file), main.text, repair.source);
}

RepairOptions repair_options(const Context& context, const Hints* hints, const Fixing& fixing,
                             const SubmissionResult& result) {
  const Problem& problem = context.problem();
  RepairOptions options{.seed = context.seed(),
                        .budget = fixing.budget.value_or(usual_fix_budget),
                        .jobs = context.jobs(),
                        .stored = stored_cases(problem),
                        .causes = result.causes,
                        .on_step = [&](std::string_view step) { context.listener().begin(step); }};
  std::vector<std::string> told_already;
  std::vector<TestCase> unanswered =
      load_saved(context.counterexample_folder(), problem, told_already);
  for (const LooseSample& sample : hints ? hints->samples : std::vector<LooseSample>()) {
    unanswered.push_back({sample.name, Content(sample.input)});
  }
  for (const TestCase& saved : unanswered) {
    Trial trial = trial_of(saved.name, saved.input.text());
    if (problem.reference.solve) forgiving_oracle(problem)({&trial, 1}, Certainty::sure);
    if (trial.answering == Answering::sure) options.stored.push_back(std::move(trial.test));
  }
  for (const Counterexample& found : result.counterexamples) {
    const auto stored =
        std::find_if(options.stored.begin(), options.stored.end(),
                     [&](const TestCase& test) { return test.name == found.origin; });
    if (!found.answered || (found.truncated && stored == options.stored.end())) continue;
    options.failures.push_back(
        found.truncated ? *stored
                        : TestCase{found.origin, Content(found.input), Content(found.expected),
                                   stored == options.stored.end() ? nullptr : stored->setup});
    options.hangs = options.hangs || (found.verdict == Verdict::time_limit &&
                                      found.input.size() <= largest_to_hang_on.count);
  }
  return options;
}

/// Adds the problem, or else one for each reading of a guess at its format. None if no input can
/// be made.
void add_readings(const Problem& stated, const Hints* hints, const BuiltSubmission& built,
                  RepairOptions& options) {
  if (!stated.reference.solve) return;
  if (stated.generator.explore) return options.readings.push_back(stated);
  try {
    const Hints known = hints ? *hints : hints_in(stated);
    const FormatGuess guess =
        guess_for(stated, known, &built.toolchain.sandbox(), &built.program).format;
    for (const std::string& reading : guess.readings)
      options.readings.push_back(under_reading(stated, guess, reading));
    if (!stated.run_validators)
      options.is_illegal = derailing_of(stated, built.toolchain, known.samples);
    drop_ruled_out(options.stored, stated, guess);
  } catch (const CannotGuess&) {
    // The stored cases must do, and the report says so.
  }
}

void run_stored_tests(const Context& context, const BuiltSubmission& built,
                      SubmissionResult& result) {
  const std::vector<TestCase> tests = stored_cases(built.problem);
  if (tests.empty() && built.problem.reference.solve) return;
  const auto failed =
      grade_cases(built.problem, built.contestant, tests, {.jobs = context.jobs()}, result);
  if (failed)
    add_counterexample(context, built, failed->judgement,
                       {.seed = context.seed(), .time = std::chrono::seconds(5)}, result);
}

}  // namespace

void add_repair(Context& context, const Problem& stated, const Hints* hints, const Fixing& fixing,
                Report& report) {
  SubmissionResult& result = report.submissions.front();
  if (result.counterexamples.empty() || interrupted()) return;
  const auto mend = [&](const BuiltSubmission& built, SubmissionResult&) {
    if (const auto obstacle = obstacle_to_mutating(built.problem, built.program)) {
      result.warnings.push_back(fmt::format("No line was looked for: {}.", *obstacle));
      return;
    }
    RepairOptions options = repair_options(context, hints, fixing, result);
    if (options.failures.empty()) {
      result.warnings.emplace_back(
          "No line was looked for: the right answer to the failing input is not known.");
      return;
    }
    add_readings(stated, hints, built, options);
    if (!built.problem.generator.explore && !options.readings.empty()) {
      context.replace_problem(options.readings.front());
    }
    RepairResult found = find_repair(built, options);
    result.repair_search = std::move(found.search);
    result.suspects = std::move(found.suspects);
    if (fixing.hint || !found.repair) return;
    add_patch(built.program, result.repair.emplace(std::move(*found.repair)));
  };
  // The verdict stands, whatever becomes of this.
  const SubmissionResult again =
      examine(context, lone_submission(context.request().submissions.at(0)), mend);
  if (again.verdict == Verdict::judge_error)
    context.listener().fail("Could not look for a repair: " + again.message);
  report.interrupted = interrupted();
}

Report fix(const FixRequest& request, Listener& listener) {
  Context context({"fix"}, request, listener);
  const std::chrono::milliseconds budget = request.fixing.budget.value_or(usual_fix_budget);
  const Instant deadline = std::chrono::steady_clock::now() + budget;
  Report report =
      examine_alone(context, [&](const BuiltSubmission& built, SubmissionResult& result) {
        run_stored_tests(context, built, result);
      });
  save_counterexamples(context, report);
  const Problem stated = context.problem();
  if (report.submissions.front().verdict == Verdict::accepted && !report.interrupted &&
      stated.reference.solve) {
    FuzzRequest hunt{request};
    hunt.fuzzing.searching.budget = std::min(budget / 3, longest_hunt);
    report = fuzz(hunt, context);
  }
  add_repair(context, stated, nullptr,
             {request.fixing.hint, std::max(time_until(deadline), budget / 2)}, report);
  return report;
}

}  // namespace gauntlet
