#pragma once

#include "runner/diagnose/diagnose.hpp"

namespace gauntlet {

/// As `diagnose`, for a problem that has a referee: names deadlocks and crashes.
void diagnose_dialogues(const BuiltSubmission& built, SubmissionResult& result);

}  // namespace gauntlet
