#include "runner/session/sample_check.hpp"

#include <fmt/format.h>

#include "reference/text/text.hpp"
#include "runner/process/errors.hpp"
#include "runner/session/two_answers.hpp"

namespace gauntlet {
namespace {

[[noreturn]] void refuse_trusted(const BuiltSubmission& built, const TestCase& sample,
                                 const std::string& output, const Compared& compared) {
  const Problem& problem = built.problem;
  const auto how =
      problem.output_validator ? std::nullopt : two_right_answers(sample.answer.text(), output);
  const bool is_swapped =
      !how && Judge(problem, built.contestant).judge(sample).verdict == Verdict::accepted;
  throw JudgeError(fmt::format(
      "the trusted program {} fails the sample {}: {}\n{}",
      printable_line(problem.reference_program().source.filename().string()),
      printable_line(sample.name), compared.difference,
      how ? "Both outputs may be right: " + *how
      : is_swapped
          ? "Your own program passes it. Mend the trusted one or, if you swapped them, name yours "
            "first."
          : "Mend it or the sample's answer. If many answers are right, give a --checker."));
}

}  // namespace

std::vector<TestCase> checked_samples(const BuiltSubmission& built,
                                      const std::vector<LooseSample>& samples) {
  const Problem& problem = built.problem;
  std::vector<TestCase> cases;
  for (const LooseSample& sample : samples) {
    if (const auto violation = problem.checker.validate(sample.input).violation) {
      throw UsageError(
          fmt::format("the sample {} is illegal by the {}: {}\nMend the one that is wrong.",
                      printable_line(sample.name), problem.format ? "format" : "validator",
                      describe(*violation)));
    }
    TestCase test{sample.name, Content(sample.input)};
    try {
      const std::string output = problem.reference.solve(sample.input);
      // In a dialogue the trusted program has won by now, and an answer file says no more.
      test.answer = Content(problem.start_referee ? output : sample.answer.value_or(output));
      const Compared compared =
          problem.start_referee ? Compared{} : check_output(problem, test, Content(output));
      // A pasted answer seldom keeps its spacing.
      if (compared.match == Match::differs) refuse_trusted(built, test, output, compared);
    } catch (const ReferenceCrashed& error) {
      const std::string_view said = error.what();
      throw JudgeError(fmt::format("the trusted program fails the sample {}: {}",
                                   printable_line(sample.name), said.substr(0, said.rfind('\n'))));
    } catch (const ReferenceTooSlow&) {
      problem.warn(fmt::format("The trusted program is too slow for the sample {}.",
                               printable_line(sample.name)));
      continue;
    }
    cases.push_back(std::move(test));
  }
  return cases;
}

}  // namespace gauntlet
