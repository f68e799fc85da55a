#pragma once

#include <string>

#include "runner/result/results.hpp"

namespace gauntlet {

/// What opens a report whose input format was guessed or saved. Empty for any other.
std::string describe_format(const Report& report);

}  // namespace gauntlet
