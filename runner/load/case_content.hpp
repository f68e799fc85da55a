#pragma once

#include <filesystem>
#include <string_view>

#include "runner/process/content.hpp"

namespace gauntlet {

/// A file with LF line ends and no byte order mark, and in UTF-8 if it was in UTF-16.
/// Only for UTF-16 does memory grow with its size.
Content with_plain_encoding(const std::filesystem::path& file);

/// `bytes` as the content of a test case: moved to a nameless file when they are many.
Content held_content(std::string_view bytes);

}  // namespace gauntlet
