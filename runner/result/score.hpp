#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "runner/result/results.hpp"

// From the results of cases to points: the one model for subtasks and for a class's marks.

namespace gauntlet {

/// Fills in the score, the points and the groups of `result`, and what each case earned. A case
/// that is missing earns nothing. Without `scoring`, all cases are worth the same and no points are
/// shown. Returns whether the rules accept it. JudgeError for points that break the rules.
bool add_score(const std::optional<Scoring>& scoring, SubmissionResult& result);

/// The cases that can no longer change the points, given those that have been run.
std::set<std::string> needless_cases(const Scoring& scoring, const std::vector<CaseResult>& run);

/// Whether a checker that accepts by giving points, as testlib's do, gave all that there are.
bool has_full_points(const Scoring& scoring, const CaseResult& test);

/// "30", "12.5": at most `decimals` of them.
std::string as_points(double points, int decimals = 4);

}  // namespace gauntlet
