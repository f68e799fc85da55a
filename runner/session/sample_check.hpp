#pragma once

#include <vector>

#include "runner/diagnose/diagnose.hpp"
#include "runner/load/loose_samples.hpp"

namespace gauntlet {

/// The samples with the trusted program's answers. UsageError for one that is illegal, and
/// JudgeError if the trusted program fails one.
std::vector<TestCase> checked_samples(const BuiltSubmission& built,
                                      const std::vector<LooseSample>& samples);

}  // namespace gauntlet
