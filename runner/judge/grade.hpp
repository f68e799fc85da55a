#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "runner/judge/judge.hpp"

namespace gauntlet {

struct GradeOptions {
  bool all = false;  ///< Go on past the first failure, to score every case.
  int jobs = 1;
  Shard shard;
  std::function<void(std::size_t cases_done)> on_progress;  ///< May be empty.
  /// Gives the result of a case that need not be run again, or null. May be empty.
  std::function<const CaseResult*(const TestCase&)> known;
  const Scoring* scoring = nullptr;
  bool skip_needless = false;  ///< Leave out the cases that can no longer change the points.
};

struct FailedCase {
  std::size_t index = 0;
  Judgement judgement;
};

/// Runs a test set, filling in the verdict and the cases of `result` as it goes, so that they
/// survive an exception. The first case to fail decides the verdict, and is returned
/// unless it was known.
std::optional<FailedCase> grade_cases(const Problem& problem, const Contestant& contestant,
                                      const std::vector<TestCase>& cases,
                                      const GradeOptions& options, SubmissionResult& result);

}  // namespace gauntlet
