#pragma once

#include <string>

#include "runner/result/results.hpp"

namespace gauntlet {

/// What a search that found nothing has covered, and what it has not.
std::string describe_coverage(const SubmissionResult& result);

/// What the costliest input took, and why.
std::string describe_worst(const SubmissionResult& result);

}  // namespace gauntlet
