// Stands in for gauntlet's own, which needs ICU. A validator forgives nothing, so it tidies
// nothing.
#pragma once

#include <algorithm>
#include <cctype>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "reference/text/violation.hpp"

namespace gauntlet {

struct TidyText {
  std::string text;
  std::vector<Violation> quirks;
};

inline bool is_plain_text(std::string_view saved) { return saved.empty() || saved.back() == '\n'; }

inline TidyText tidy_text(std::string_view saved) { return {std::string(saved) + '\n', {}}; }

inline bool is_digit(char character) { return '0' <= character && character <= '9'; }

inline bool equal_ignoring_case(std::string_view left, std::string_view right) {
  return std::ranges::equal(left, right, [](unsigned char one, unsigned char other) {
    return std::tolower(one) == std::tolower(other);
  });
}

inline std::string printable_line(std::string_view bytes, std::size_t max_bytes = 200) {
  std::string text(bytes.substr(0, max_bytes));
  std::ranges::replace_if(
      text, [](unsigned char byte) { return byte < ' ' || byte == 0x7F; }, '?');
  return text;
}

inline std::optional<std::string> closest_word(std::string_view /*typed*/,
                                               std::span<const std::string> /*known*/) {
  return std::nullopt;
}

}  // namespace gauntlet
