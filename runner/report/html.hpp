#pragma once

#include <string>

#include "runner/result/replay.hpp"
#include "runner/result/results.hpp"

namespace gauntlet {

/// One self-contained page for a report of `grade`, `fuzz`, `shrink` or `proptest`.
std::string to_html(const Report& report);

std::string to_html(const Replay& replay);

}  // namespace gauntlet
