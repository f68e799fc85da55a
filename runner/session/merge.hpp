#pragma once

#include <string>
#include <vector>

#include "runner/result/results.hpp"

namespace gauntlet {

struct MergeRequest {
  std::vector<std::string> reports;  ///< The JSON files of a job's shards, in any order.
  bool for_page = false;             ///< Even a class gets its simulations back.
};

/// The report that one unsharded run would have given.
Report merge_reports(const MergeRequest& request);

}  // namespace gauntlet
