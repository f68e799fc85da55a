#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "runner/judge/judge.hpp"

namespace gauntlet {

struct GradeOptions {
  bool all = false;  ///< Go on past the first failure, and give a score.
  int jobs = 1;
  Shard shard;
  std::function<void(std::size_t cases_done)> on_progress;  ///< May be empty.
};

struct FailedCase {
  std::size_t index = 0;
  Judgement judgement;
};

/// Runs a test set, filling in the verdict, cases and score of `result` as it goes, so that they
/// survive an exception. The first case to fail decides the verdict, and is returned.
std::optional<FailedCase> grade_cases(const Problem& problem, const Contestant& contestant,
                                      const std::vector<TestCase>& cases,
                                      const GradeOptions& options, SubmissionResult& result);

}  // namespace gauntlet
