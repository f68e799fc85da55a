#pragma once

#include <optional>

#include "runner/diagnose/survey.hpp"

namespace gauntlet {

/// The cause `exit-status`, `no-output`, `number-format` or `endless-loop`, if `failure` shows one.
/// A crash can look like these, so rule that out first. `limits` are those that gave the verdict.
std::optional<Cause> find_plain_cause(const Problem& problem, const Limits& limits,
                                      const Judgement& failure, Survey& survey);

}  // namespace gauntlet
