#include "runner/judge/grade.hpp"

#include <deque>

#include "runner/judge/in_order.hpp"

namespace gauntlet {

std::optional<FailedCase> grade_cases(const Problem& problem, const Contestant& contestant,
                                      const std::vector<TestCase>& cases,
                                      const GradeOptions& options, SubmissionResult& result) {
  std::deque<Judge> judges;
  for (int job = 0; job < options.jobs; ++job) judges.emplace_back(problem, contestant);
  result.total_cases = cases.size();
  std::optional<FailedCase> first_failure;
  std::size_t passed = 0;

  const auto record = [&](std::size_t index, const Judgement& judgement) {
    result.cases.push_back(case_result_from(judgement));
    ++result.runs;
    if (judgement.verdict == Verdict::accepted) {
      ++passed;
    } else if (!first_failure) {
      first_failure = FailedCase{index, judgement};
      result.verdict = judgement.verdict;
    }
    if (options.on_progress) options.on_progress(result.cases.size());
  };

  std::size_t upcoming = 0;
  run_in_order(options.jobs, [&]() -> Task {
    while (upcoming < cases.size() && !options.shard.owns(upcoming)) ++upcoming;
    if (upcoming == cases.size()) return {};
    return [&, index = upcoming++](int worker) {
      Judgement judgement = judges[worker].judge(cases[index]);
      const bool failed = judgement.verdict != Verdict::accepted;
      // An outcome may wait long for its turn, and only a failure's output is of any use then.
      if (!failed) judgement.run = {.usage = judgement.run.usage};
      return Outcome{[&, index, judgement] { record(index, judgement); }, failed && !options.all};
    };
  });

  result.cases.shrink_to_fit();
  if (options.all && !cases.empty() && result.cases.size() == cases.size()) {
    result.score = 100.0 * static_cast<double>(passed) / static_cast<double>(cases.size());
  }
  return first_failure;
}

}  // namespace gauntlet
