#pragma once

#include <filesystem>
#include <string_view>
#include <vector>

namespace gauntlet {

/// Whether a file or folder of this name is what systems and editors leave lying about.
bool is_litter(std::string_view name);

/// The files and links below one program's folder, relative to it and sorted, without litter or
/// what build tools and package managers keep there. UsageError if there are far too many.
std::vector<std::filesystem::path> project_files(const std::filesystem::path& folder);

}  // namespace gauntlet
