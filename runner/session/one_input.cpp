#include "runner/session/one_input.hpp"

#include "runner/session/examine.hpp"

namespace gauntlet {
namespace {

using AfterRun = std::function<void(const BuiltSubmission&, const Judgement&, SubmissionResult&)>;

Report judge_given_input(const Context& context, const InputName& name, const AfterRun& then) {
  context.require_reference();
  const std::string input = context.legal_input(name);
  return examine_alone(context, [&](const BuiltSubmission& built, SubmissionResult& result) {
    const Judgement judgement = Judge(built.problem, built.contestant)
                                    .judge(solved_case(built.problem, name_of_input(name), input));
    result.verdict = judgement.verdict;
    result.cases.push_back(case_result_from(judgement));
    result.runs = 1;
    then(built, judgement, result);
  });
}

}  // namespace

Report try_input(const TryRequest& request, Listener& listener) {
  const AfterRun keep = [](const auto&, const Judgement& judgement, SubmissionResult& result) {
    result.tried = counterexample_from(judgement);
    if (judgement.verdict != Verdict::accepted) result.counterexamples.push_back(*result.tried);
  };
  return judge_given_input(Context({"try"}, request, listener), request.input, keep);
}

Report shrink_input(const ShrinkRequest& request, Listener& listener) {
  const Context context({"shrink"}, request, listener);
  MinimiseOptions options{.seed = context.seed(), .on_progress = shrinking_shown_to(listener)};
  options.runs = request.runs.value_or(options.runs);
  options.time = request.budget.value_or(options.time);
  const AfterRun cut = [&](const auto& built, const Judgement& judgement, auto& result) {
    if (judgement.verdict != Verdict::accepted) {
      return add_counterexample(context, built, judgement, options, result);
    }
    result.warnings.emplace_back(
        "The program passes this input, so there is nothing to shrink. `gauntlet fuzz` searches "
        "for one that it fails.");
  };
  Report report = judge_given_input(context, request.input, cut);
  save_counterexamples(context, report);
  return report;
}

}  // namespace gauntlet
