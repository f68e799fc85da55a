#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <string>
#include <vector>

#include "runner/toolchain/cache.hpp"
#include "runner/toolchain/sources.hpp"

namespace gauntlet {

/// A file that is slow to make and then speeds up every compilation, such as a precompiled header.
struct HeadStart {
  std::string key;
  std::string name;
  Bytes likely_size;
  std::vector<SourceFile> companions;  ///< Small files that must lie beside it.
  /// Leaves the file at `name` in `workspace`, or returns false.
  std::function<bool(const std::filesystem::path& workspace)> make;
};

/// One is made when it is wanted for the second time, so a single build never pays for it.
class HeadStarts {
 public:
  explicit HeadStarts(Cache& cache) : cache_(cache) {}

  /// A folder that holds the file. Null until it has been made: nobody waits for another's.
  std::shared_ptr<const TemporaryFolder> obtain(const HeadStart& wanted);

  /// Drops one that turned out to be damaged.
  void discard(const std::string& key);

 private:
  std::shared_ptr<const TemporaryFolder> fetch(const HeadStart& wanted);

  Cache& cache_;
  std::mutex mutex_;
  std::map<std::string, std::shared_ptr<const TemporaryFolder>> fetched_;
};

}  // namespace gauntlet
