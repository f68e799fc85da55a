#pragma once

#include <cstddef>
#include <filesystem>
#include <string>

#include "runner/process/limits.hpp"

namespace gauntlet {

struct ArchiveLimits {
  std::size_t entries = 50'000;
  Bytes size = mebibytes(2048);  ///< Of all files together, once unpacked.
  std::size_t depth = 32;        ///< Of folders within folders.
  bool inner_links = false;      ///< Whether a link may point to another entry.
};

/// Whether `path` is a file that is named as a zip is, or begins as one does.
bool is_zip(const std::filesystem::path& path);

/// Unpacks `zip` into an empty folder, such as a TemporaryFolder's, with run bits kept and each
/// name in the bytes that it has. UsageError for a damaged or encrypted zip, a link, a path that
/// leaves the folder, or anything past `limits`.
void unpack_zip(const std::filesystem::path& zip, const std::filesystem::path& folder,
                const ArchiveLimits& limits = {});

}  // namespace gauntlet
