#pragma once

#include <string>
#include <vector>

#include "runner/result/results.hpp"

namespace gauntlet {

struct ShardReport {
  std::string file;  ///< Where it was read from, for error messages.
  Report report;
};

/// The report that one unsharded run would have given, from the reports of its shards in any
/// order. UsageError when a shard is missing, repeated, interrupted or part of another job.
Report merge_shards(std::vector<ShardReport> shards);

}  // namespace gauntlet
