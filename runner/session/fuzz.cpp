#include "runner/session/fuzz.hpp"

#include <fmt/format.h>

#include "runner/diagnose/sanitized_search.hpp"
#include "runner/search/saved.hpp"
#include "runner/session/examine.hpp"
#include "runner/session/guessed_search.hpp"
#include "runner/session/job.hpp"

namespace gauntlet {
namespace {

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
  SearchOptions unsaved = options;
  unsaved.keep_in.clear();  // What stops a sanitizer build may be no failure.
  return sanitized_search(built, context.contestant(failing_fast(program)), unsaved, result.causes);
}

}  // namespace

Report fuzz(const FuzzRequest& request, Listener& listener) {
  Context context({"fuzz", true}, request, listener);
  return fuzz(request, context);
}

Report fuzz(const FuzzRequest& request, Context& context, const Hints* hints) {
  context.require_reference();
  Listener& listener = context.listener();
  SearchOptions options = context.search_options(request.fuzzing.searching);
  options.keep_going = request.fuzzing.keep_going;
  options.keep_in = context.counterexample_folder();
  options.on_shrinking = shrinking_shown_to(listener);
  options.on_progress = [&](std::uint64_t runs, const SearchSummary& summary) {
    if (!listener.wants_update()) return;
    const double seconds = std::chrono::duration<double>(summary.elapsed).count();
    listener.update(fmt::format("{}, {:.0f} a second, {} reached", counted(runs, "run"),
                                runs / seconds, counted(summary.scenarios.size(), "scenario")));
  };

  std::optional<FormatUsed> format;
  Report report = examine_alone(context, [&](const BuiltSubmission& built, auto& result) {
    if (request.replay) {
      options.saved = load_saved(context.counterexample_folder(), built.problem, result.warnings);
    }
    const auto search_once = [&](const SearchOptions& turn) {
      return request.fuzzing.sanitize ? search_with_sanitizers(context, built, turn, result)
                                      : search(built.problem, built.contestant, turn);
    };
    SearchResult found = search_with_guess(context, built, hints, options, search_once, format);
    result.runs = found.runs;
    result.search = std::move(found.summary);
    result.counterexamples = std::move(found.counterexamples);
    result.warnings.insert(result.warnings.end(), found.warnings.begin(), found.warnings.end());
    if (!result.counterexamples.empty()) result.verdict = result.counterexamples.front().verdict;
    if (found.shortfall) throw JudgeError(*found.shortfall);
  });
  report.format = format;
  report.keep_going = options.keep_going;
  if (request.shard) {
    report.job = job_digest(job_settings(context, request.fuzzing),
                            {lone_submission(request.submissions[0])});
  }
  save_counterexamples(context, report);
  return report;
}

}  // namespace gauntlet
