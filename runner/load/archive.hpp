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
};

/// A file's name in UTF-8, whether it was in that, in CP949 or in CP437, the default of zip files.
std::string utf8_name(const std::string& name);

/// Whether `path` is a file that is named as a zip is, or begins as one does.
bool is_zip(const std::filesystem::path& path);

/// Unpacks `zip` into an empty folder, such as a TemporaryFolder's, with names in UTF-8 and run
/// bits kept. UsageError for a damaged or encrypted zip, a link, a path that leaves the folder,
/// or anything past `limits`.
void unpack_zip(const std::filesystem::path& zip, const std::filesystem::path& folder,
                const ArchiveLimits& limits = {});

}  // namespace gauntlet
