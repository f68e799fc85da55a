#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "runner/process/text_file.hpp"

namespace gauntlet {

using Paths = std::vector<std::filesystem::path>;

/// Orders names as people count: "2" before "10".
bool naturally_less(std::string_view left, std::string_view right);

/// What a folder holds, litter aside, by name. Nothing when there is no such folder.
Paths entries_of(const std::filesystem::path& folder);

/// The files in and below a folder, litter aside, by name, without the subfolders that `skip`
/// picks. UsageError past 32 levels or 200,000 entries.
Paths files_below(const std::filesystem::path& folder,
                  const std::function<bool(const std::filesystem::path&)>& skip = {});

/// False for what its extension shows to be a header, a compiler's product, prose or test data.
bool could_be_program(const std::filesystem::path& path);

/// A file's name in small letters, without its extension.
std::string lower_stem(const std::filesystem::path& path);

/// Whether `path` is inside `folder` once all links are followed.
bool lies_within(const std::filesystem::path& path, const std::filesystem::path& folder);

}  // namespace gauntlet
