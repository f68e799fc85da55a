#pragma once

#include <string>
#include <vector>

#include "runner/classroom/roster.hpp"
#include "runner/cli/context.hpp"

// Hashes that tell whether two calls do the same work, for resuming and for merging shards.

namespace gauntlet {

/// Covers all that decides a result apart from the submission, the shard and a derived time limit,
/// which differs between machines.
std::string settings_digest(const Context& context, const std::vector<TestCase>& cases);

/// What the shards of one job have in common.
std::string job_digest(const std::string& settings, const std::vector<Submission>& submissions);

}  // namespace gauntlet
