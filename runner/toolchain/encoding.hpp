#pragma once

#include <string>
#include <string_view>

namespace gauntlet {

/// A source file as an editor saved it (UTF-8, UTF-16, CP949 or else Latin-1, with or without a
/// byte order mark or CRLF), as UTF-8 with LF. Every line keeps its number.
std::string decode_source(std::string_view saved);

/// Decoded Python source, without the comment that would have it read in its former encoding.
std::string without_coding_comment(std::string source);

}  // namespace gauntlet
