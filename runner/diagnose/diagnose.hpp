#pragma once

#include <cstdint>

#include "runner/judge/judge.hpp"
#include "runner/toolchain/toolchain.hpp"

namespace gauntlet {

/// A program whose failures are to be explained.
struct BuiltSubmission {
  const Problem& problem;
  const Toolchain& toolchain;
  const Program& program;
  const Contestant& contestant;
};

/// Fills in the causes of `result`, and the cause and playback of each of its counterexamples.
/// It adds the counterexamples that were hidden behind a first cause, such as debug output.
void diagnose(const BuiltSubmission& built, std::uint64_t seed, SubmissionResult& result);

/// Draws each counterexample of `result` from its input and cause. A stored report has no drawings.
void restore_playbacks(const Problem& problem, SubmissionResult& result);

}  // namespace gauntlet
