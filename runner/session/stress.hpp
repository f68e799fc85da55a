#pragma once

#include "runner/load/loose.hpp"
#include "runner/session/fix.hpp"

namespace gauntlet {

/// Its `problem` stays empty.
struct StressRequest : FuzzRequest {
  LooseFiles files;
  bool fix = false;
  Fixing fixing;
  std::vector<std::string> samples;  ///< Files and folders, as `read_loose_samples` takes them.
  std::optional<std::filesystem::path> statement;
  std::optional<std::filesystem::path> save;  ///< Where to make a problem folder.
};

/// As `fuzz`, on a problem that is only a trusted program and some samples.
Report stress(const StressRequest& request, Listener& listener);

}  // namespace gauntlet
