#pragma once

#include <string>
#include <vector>

#include "runner/process/run.hpp"

namespace gauntlet {

/// A box's working folder, as gauntlet reaches it from outside. It follows no link, since that
/// would be done with gauntlet's rights and not the program's.
class WorkingFolder {
 public:
  WorkingFolder() = default;
  explicit WorkingFolder(Descriptor folder) : top_(std::move(folder)) {}

  void put(const std::vector<WorkingFile>& files) const;
  /// Those of `names` that are regular files.
  std::vector<WorkingFile> take(const std::vector<std::string>& names) const;

  /// `was_changed` is false from now until an entry is added, removed or renamed.
  void mark_unchanged() const;
  bool was_changed() const;

 private:
  Descriptor open_parent(const std::filesystem::path& name) const;

  Descriptor top_;
};

}  // namespace gauntlet
