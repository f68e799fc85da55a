#pragma once

#include <optional>

#include "runner/diagnose/survey.hpp"

namespace gauntlet {

/// The cause `misspelled-output`, if `failure` has the right numbers amid wording that is slightly
/// off, and the survey shows that wording to be fixed text which the program never gets right.
std::optional<Cause> find_misspelling(const Judgement& failure, Survey& survey);

}  // namespace gauntlet
