#include "runner/session/one_input.hpp"

#include "runner/session/examine.hpp"

namespace gauntlet {
namespace {

using AfterRun = std::function<void(const BuiltSubmission&, const Judgement&, SubmissionResult&)>;

std::optional<TestCase> stored_case(const Problem& problem, const std::string& input) {
  std::vector<TestCase> cases;
  try {
    cases = problem.load_cases();
  } catch (const UsageError&) {
    return std::nullopt;  // It has no test with an answer.
  }
  const auto found = std::ranges::find_if(cases, [&](const TestCase& test) {
    return test.input.size().count == input.size() && test.input.text() == input;
  });
  return found == cases.end() ? std::nullopt : std::optional(*found);
}

Report judge_given_input(const Context& context, const InputName& name, const AfterRun& then) {
  const std::string input = context.legal_input(name);
  const std::optional<TestCase> stored =
      context.problem().reference.solve ? std::nullopt : stored_case(context.problem(), input);
  const bool has_answer = context.problem().reference.solve || stored;
  return examine_alone(context, [&](const BuiltSubmission& built, SubmissionResult& result) {
    Problem problem = built.problem;
    if (!has_answer) {
      problem.output_validator = [](const TestCase&, const Content&) { return Compared{}; };
      result.warnings.emplace_back(
          "The output was not checked: this input is no stored test, and there is no reference.");
    }
    const TestCase test = stored       ? *stored
                          : has_answer ? solved_case(problem, name_of_input(name), input)
                                       : TestCase{name_of_input(name), Content(input)};
    const Judgement judgement = Judge(problem, built.contestant).judge(test);
    result.verdict = judgement.verdict;
    if (has_answer) result.cases.push_back(case_result_from(judgement));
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
  context.require_reference();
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
