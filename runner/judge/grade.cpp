#include "runner/judge/grade.hpp"

#include <deque>
#include <mutex>

#include "runner/judge/in_order.hpp"
#include "runner/process/digest.hpp"
#include "runner/result/score.hpp"

namespace gauntlet {
namespace {

constexpr std::size_t output_hash_digits = 12;

CaseResult graded_case(const Judgement& judgement, const Scoring* scoring) {
  CaseResult test = case_result_from(judgement);
  test.points = judgement.points;
  test.share = judgement.share;
  if (scoring != nullptr && has_full_points(*scoring, test)) {
    test.verdict = Verdict::accepted;
    test.detail.clear();
  }
  if (test.verdict != Verdict::accepted && gave_answer(test.verdict)) {
    test.output_hash = Digest().add(judgement.run.output).hex().substr(0, output_hash_digits);
  }
  return test;
}

}  // namespace

std::optional<FailedCase> grade_cases(const Problem& problem, const Contestant& contestant,
                                      const std::vector<TestCase>& cases,
                                      const GradeOptions& options, SubmissionResult& result) {
  std::deque<Judge> judges;
  for (int job = 0; job < options.jobs; ++job) judges.emplace_back(problem, contestant);
  result.total_cases = cases.size();
  std::optional<FailedCase> first_failure;
  std::mutex mutex;
  std::set<std::string> needless;
  const auto is_needless = [&](std::size_t index) {
    const std::lock_guard lock(mutex);
    return needless.contains(cases[index].name);
  };

  const auto record = [&](std::size_t index, const CaseResult& test,
                          const std::optional<Judgement>& failure) {
    // Another job may have begun it before that was known, and the report must not depend on jobs.
    if (is_needless(index)) return;
    result.cases.push_back(test);
    ++result.runs;
    if (options.on_progress) options.on_progress(result.cases.size());
    if (test.verdict == Verdict::accepted) return;
    if (result.verdict == Verdict::accepted) {
      result.verdict = test.verdict;
      if (failure) first_failure = FailedCase{index, *failure};
    }
    if (!options.skip_needless) return;
    const std::lock_guard lock(mutex);
    needless = needless_cases(*options.scoring, result.cases);
  };

  std::size_t upcoming = 0;
  run_in_order(options.jobs, [&]() -> Task {
    while (upcoming < cases.size() && (!options.shard.owns(upcoming) || is_needless(upcoming))) {
      ++upcoming;
    }
    if (upcoming == cases.size()) return {};
    return [&, index = upcoming++](int worker) {
      const CaseResult* known = options.known ? options.known(cases[index]) : nullptr;
      std::optional<Judgement> judgement;
      if (known == nullptr) judgement = judges[worker].judge(cases[index]);
      const CaseResult test = judgement ? graded_case(*judgement, options.scoring) : *known;
      const bool failed = test.verdict != Verdict::accepted;
      // An outcome may wait long for its turn, and only a failure's output is of any use then.
      if (!failed) judgement.reset();
      return Outcome{[&, index, test, judgement] { record(index, test, judgement); },
                     failed && !options.all};
    };
  });
  result.cases.shrink_to_fit();
  return first_failure;
}

}  // namespace gauntlet
