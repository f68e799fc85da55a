#include <fmt/format.h>

#include "runner/cli/examine.hpp"
#include "runner/cli/job.hpp"
#include "runner/cli/options.hpp"
#include "runner/diagnose/sanitized_search.hpp"
#include "runner/process/errors.hpp"
#include "runner/report/layout.hpp"
#include "runner/search/saved.hpp"
#include "runner/search/search.hpp"

namespace gauntlet {
namespace {

/// A call that runs the same inputs: it is bound by their number, never by the clock.
std::string repeat_of_search(const Context& context, const SubmissionResult& result) {
  const Arguments& arguments = context.arguments();
  std::string line = context.repeat_line({"runs", "budget", "shard"});
  std::uint64_t runs = result.runs * context.shard().value_or(Shard{}).count;
  if (!result.counterexamples.empty() && !arguments.has("keep-going")) {
    runs = result.counterexamples.front().index + 1;
  } else if (!result.search->out_of_time && result.finished) {
    runs = context.search_options().runs.value_or(runs);
  }
  line += fmt::format(" --runs {}", std::max<std::uint64_t>(runs, 1));
  // Without this, the find that was just saved would be replayed instead of found again.
  if (result.runs > 0 && !arguments.has("no-replay")) line += " --no-replay";
  return line;
}

SearchResult search_with_sanitizers(const Context& context, const BuiltSubmission& built,
                                    const SearchOptions& options, SubmissionResult& result) {
  const Build build = built.toolchain.with_sanitizers(built.program);
  if (const auto* error = std::get_if<CompileError>(&build)) {
    throw JudgeError("the program does not build with sanitizers:\n" + error->message);
  }
  const auto& program = std::get<Program>(build);
  if (!program.sanitized) {
    result.warnings.emplace_back("--sanitize changed nothing: it needs C or C++ source.");
    return search(built.problem, built.contestant, options);
  }
  return sanitized_search(built, context.contestant(failing_fast(program)), options, result.causes);
}

/// A problem's own programs are built on first use, which must not eat into the search's budget.
void build_own_programs(const Problem& problem, const SearchOptions& options) {
  if (!problem.solve_warm) return;
  const InputStream inputs = problem.generator.explore(options.seed, options.scenario);
  const TestCase first = solved_case(problem, "", inputs().text);
  check_output(problem, first, first.answer);
}

ExitStatus run_fuzz(const Arguments& arguments) {
  const Context context(arguments);
  context.require_generator();
  Progress progress;
  SearchOptions options = context.search_options();
  options.keep_going = arguments.has("keep-going");
  options.on_shrinking = shrinking_shown_on(progress);
  options.on_progress = [&](std::uint64_t runs, const SearchSummary& summary) {
    if (!progress.wants_update()) return;
    const double seconds = std::chrono::duration<double>(summary.elapsed).count();
    progress.update(fmt::format("{}, {:.0f} a second, {} reached", counted(runs, "run"),
                                runs / seconds, counted(summary.scenarios.size(), "scenario")));
  };

  Report report =
      examine_operand(context, progress, [&](const BuiltSubmission& built, auto& result) {
        build_own_programs(built.problem, options);
        if (!arguments.has("no-replay")) {
          options.saved =
              load_saved(context.counterexample_folder(), built.problem, result.warnings);
        }
        SearchResult found = arguments.has("sanitize")
                                 ? search_with_sanitizers(context, built, options, result)
                                 : search(built.problem, built.contestant, options);
        result.runs = found.runs;
        result.search = std::move(found.summary);
        result.counterexamples = std::move(found.counterexamples);
        result.warnings.insert(result.warnings.end(), found.warnings.begin(), found.warnings.end());
        if (!result.counterexamples.empty())
          result.verdict = result.counterexamples.front().verdict;
      });

  report.keep_going = options.keep_going;
  const SubmissionResult& result = report.submissions.front();
  if (result.search) report.repeat = repeat_of_search(context, result);
  if (context.shard()) {
    report.job =
        job_digest(settings_digest(context, {}), {lone_submission(arguments.operands()[1])});
  }
  return save_and_deliver(context, report);
}

}  // namespace

Command fuzz_command() {
  const std::vector<Option> own{
      runs_option,
      budget_option,
      {"keep-going", "", "collect distinct failures instead of stopping at the first"},
      scenario_option,
      no_shrink_option,
      no_explain_option,
      {"no-replay", "", "skip the saved counterexamples"},
      {"sanitize", "", "search with memory and undefined-behaviour checks (C and C++)"},
      shard_option,
      counterexamples_option,
  };
  return {.name = "fuzz",
          .operands = "PROBLEM SUBMISSION",
          .least_operands = 2,
          .most_operands = 2,
          .summary = "Search for an input that breaks a program, shrink it and save it",
          .example = "gauntlet fuzz vacuum my_vacuum.py --budget 30",
          .options = all_of({own, report_options(), running_options()}),
          .run = run_fuzz};
}

}  // namespace gauntlet
