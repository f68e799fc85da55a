#pragma once

#include <string>
#include <vector>

#include "runner/result/results.hpp"

// Points and marks in words. All of it is safe to print.

namespace gauntlet {

/// "30/100" where the problem gives points, or else the score: "66.7". "-" for neither.
std::string mark_of(const SubmissionResult& result);

/// The points of one submission and of each of its groups, as lines for a terminal.
std::string describe_points(const SubmissionResult& result, bool colour);

/// What a teacher should know before reading a class's table: doubtful tests, identical hand-ins
/// and marks that moved.
std::vector<std::string> notices_of(const Report& report);

/// What was written to the gradebook, and who is in only one of it and the class.
std::string describe_gradebook(const FilledGradebook& gradebook);

}  // namespace gauntlet
