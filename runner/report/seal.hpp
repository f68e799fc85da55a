#pragma once

#include <filesystem>
#include <string>
#include <string_view>

// A report ends with a hash of all that comes before it, so that it can be told from a file that
// holds someone's own work.

namespace gauntlet {

/// `text`, its seal, and the few characters that close the cell or comment that holds the seal.
std::string sealed(std::string text, std::string_view closing);

/// Whether replacing `path` loses nothing: it is no regular file, is empty, or is a report that
/// gauntlet wrote and nobody has changed.
bool is_untouched_report(const std::filesystem::path& path);

}  // namespace gauntlet
