#pragma once

#include <string>

#include "runner/result/results.hpp"

namespace gauntlet {

/// JUnit XML for a CI server: a suite for each submission, and in it a test for each case,
/// property or search. It is well formed whatever the programs printed.
std::string to_junit(const Report& report);

}  // namespace gauntlet
