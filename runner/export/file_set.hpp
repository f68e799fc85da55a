#pragma once

#include <filesystem>
#include <map>

#include "runner/process/content.hpp"

namespace gauntlet {

struct NewFile {
  Content content;
  bool runnable = false;
};

/// Files that are yet to be written, by their paths below one folder.
using FileSet = std::map<std::filesystem::path, NewFile>;

/// Adds a file, or a folder without its litter, as `target`.
void add_copy(FileSet& files, const std::filesystem::path& source,
              const std::filesystem::path& target);

/// Writes those of `files` that `folder` lacks. If anything else stands in the place of one, it
/// throws UsageError before it writes any.
void write_new_files(const std::filesystem::path& folder, const FileSet& files);

}  // namespace gauntlet
