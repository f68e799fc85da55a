#pragma once

#include <filesystem>
#include <string_view>

#include "runner/process/content.hpp"

namespace gauntlet {

/// A file without its byte order mark, and in UTF-8 if that marked UTF-16. Only for UTF-16 does
/// memory grow with its size.
Content without_mark(const std::filesystem::path& file);

/// With LF for each CRLF, and for each CR where there is no LF at all.
Content with_plain_line_ends(const Content& saved);

inline Content with_plain_encoding(const std::filesystem::path& file) {
  return with_plain_line_ends(without_mark(file));
}

/// `bytes` as the content of a test case: moved to a nameless file when they are many.
Content held_content(std::string_view bytes);

}  // namespace gauntlet
