#pragma once

#include "runner/process/content.hpp"
#include "runner/result/counterexample.hpp"

namespace gauntlet {

/// Keeps what the start of a long output does not show: its end, and where it leaves the answer.
void keep_excerpts(const Content& answer, const Content& output, Counterexample& found);

}  // namespace gauntlet
