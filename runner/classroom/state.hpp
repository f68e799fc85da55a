#pragma once

#include <filesystem>
#include <optional>
#include <string_view>

#include "runner/result/results.hpp"

namespace gauntlet {

/// Results kept on disk, so that a killed run can go on. Each is a file of its own, written whole
/// or not at all, so threads, processes and machines may share one folder.
class StateFolder {
 public:
  /// Makes the folder if need be. UsageError if a newer gauntlet has written to it.
  explicit StateFolder(std::filesystem::path folder);

  /// The result saved under `key`, unless it is missing or damaged. `key` must cover all that a
  /// result depends on. The result has the name and path that it was saved with.
  std::optional<SubmissionResult> find(std::string_view key) const;

  /// Unfinished results and judge errors are not kept, so that the next run tries them again.
  void save(std::string_view key, const SubmissionResult& result) const;

 private:
  std::filesystem::path file_for(std::string_view key) const;

  std::filesystem::path folder_;
};

/// Whether a StateFolder has been opened on `folder`.
bool is_state_folder(const std::filesystem::path& folder);

}  // namespace gauntlet
