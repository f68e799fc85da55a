#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

namespace gauntlet {

struct Decoded {
  char32_t code = 0;
  std::size_t bytes = 0;
};

/// The character that `text`, which is not empty, starts with, if that is well-formed UTF-8.
std::optional<Decoded> decode_utf8(std::string_view text);

void append_utf8(std::string& text, char32_t code);

/// UTF-16 as UTF-8, or nothing if it is not well formed.
std::optional<std::string> utf16_to_utf8(std::string_view bytes, bool little_endian);

}  // namespace gauntlet
