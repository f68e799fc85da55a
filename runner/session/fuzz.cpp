#include "runner/session/fuzz.hpp"

#include <fmt/format.h>

#include "reference/text/text.hpp"
#include "runner/diagnose/sanitized_search.hpp"
#include "runner/process/interrupt.hpp"
#include "runner/search/coverage.hpp"
#include "runner/search/kept_corpus.hpp"
#include "runner/search/saved.hpp"
#include "runner/session/examine.hpp"
#include "runner/session/guessed_search.hpp"
#include "runner/session/job.hpp"

namespace gauntlet {
namespace {

constexpr std::uint64_t runs_of_a_thorough_search = 200;

/// The samples, or else the problem's short stored tests.
std::vector<std::string> examples_of(const Problem& problem, const Hints* hints) {
  std::vector<std::string> examples;
  if (hints) {
    for (const LooseSample& sample : hints->samples) examples.push_back(sample.input);
  } else if (problem.stored_inputs) {
    for (const Content& input : problem.stored_inputs()) {
      if (input.size() <= kibibytes(1)) examples.push_back(tidy_text(input.text()).text);
    }
  }
  return examples;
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
  SearchOptions unsaved = options;
  unsaved.keep_in.clear();  // What stops a sanitizer build may be no failure.
  return sanitized_search(built, context.contestant(failing_fast(program)), unsaved, result.causes);
}

/// For a search that found nothing: runs the most varied of its inputs under the sanitizers, for
/// faults behind right answers, and notes the lines that they never run.
void look_closer(const Context& context, const BuiltSubmission& built, const SearchResult& found,
                 SubmissionResult& result) {
  std::vector<Content> inputs(found.corpus.begin(), found.corpus.end());
  inputs.insert(inputs.end(), found.sample.begin(), found.sample.end());
  if (built.program.has_sanitizers() && result.causes.empty()) {
    context.listener().begin("Looking for hidden faults");
    const Build build = built.toolchain.with_sanitizers(built.program);
    if (const auto* checked = std::get_if<Program>(&build)) {
      find_hidden_fault(built, context.contestant(failing_fast(*checked)), inputs, result.causes,
                        result.warnings);
    }
  }
  context.listener().begin("Looking for lines that never ran");
  if (const auto observed =
          observed_build(built.toolchain, built.program, built.contestant.limits)) {
    result.search->lines_not_run = lines_never_run(*observed, inputs);
  }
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
  options.guided = !request.fuzzing.blind;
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
    options.examples = examples_of(built.problem, hints);
    const std::vector<std::string> earlier = kept_corpus(built.toolchain.cache(), built.problem);
    if (request.replay && !request.seed && !request.shard) options.corpus = earlier;
    if (request.first && !built.problem.checker.validate(request.first->input).violation) {
      const auto same = [&](const TestCase& test) {
        return test.input.text() == request.first->input;
      };
      std::erase_if(options.saved, same);
      options.saved.insert(options.saved.begin(),
                           solved_case(built.problem, request.first->origin, request.first->input));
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
    if (result.verdict == Verdict::judge_error)
      result.message = result.counterexamples.front().detail;
    if (found.shortfall) throw JudgeError(*found.shortfall);
    // A shorter search has kept nothing worth having, and is not worth two more builds.
    if (result.runs < runs_of_a_thorough_search || !options.guided) return;
    if (std::vector<std::string> corpus = found.corpus; !corpus.empty()) {
      corpus.insert(corpus.end(), earlier.begin(), earlier.end());
      keep_corpus(built.toolchain.cache(), built.problem, corpus);
    }
    if (!result.counterexamples.empty() || built.problem.start_referee || interrupted()) return;
    try {
      look_closer(context, built, found, result);
    } catch (const JudgeError& error) {
      result.warnings.push_back(fmt::format("Could not look for hidden faults: {}", error.what()));
    }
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
