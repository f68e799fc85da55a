#pragma once

#include <optional>

#include "runner/diagnose/other_runs.hpp"

namespace gauntlet {

/// The cause `misspelled-output`, if `failure` has the right numbers amid wording that is slightly
/// off, and other runs show that wording to be fixed text which the program never gets right.
std::optional<Cause> find_misspelling(const Problem& problem, const Judgement& failure,
                                      OtherRuns& others);

/// The cause `exit-status`, `no-output`, `number-format` or `endless-loop`, if `failure` shows one.
/// A crash can look like these, so rule that out first. `limits` are those that gave the verdict.
std::optional<Cause> find_plain_cause(const Problem& problem, const Limits& limits,
                                      const Judgement& failure, OtherRuns& others);

}  // namespace gauntlet
