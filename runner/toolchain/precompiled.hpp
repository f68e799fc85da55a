#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <string>

#include "runner/language/dialect.hpp"
#include "runner/toolchain/cache.hpp"

namespace gauntlet {

/// Each is made when it is wanted for the second time, so a single build never pays for it.
class PrecompiledFiles {
 public:
  explicit PrecompiledFiles(Cache& cache) : cache_(cache) {}

  /// Runs the compiler in a workspace that holds the file's sources, and says whether it succeeded.
  using Maker = std::function<bool(const std::filesystem::path& workspace)>;

  /// A folder that holds the file. Null until it has been made: nobody waits for another's.
  std::shared_ptr<const TemporaryFolder> obtain(const std::string& key, const PrecompiledFile& file,
                                                const Maker& make);

  /// Drops one that turned out to be damaged.
  void discard(const std::string& key);

 private:
  std::shared_ptr<const TemporaryFolder> fetch(const std::string& key, const PrecompiledFile& file);

  Cache& cache_;
  std::mutex mutex_;
  std::map<std::string, std::shared_ptr<const TemporaryFolder>> fetched_;
};

}  // namespace gauntlet
