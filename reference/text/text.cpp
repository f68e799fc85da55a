#include "reference/text/text.hpp"

#include <algorithm>
#include <numeric>

#include <fmt/format.h>

#include "reference/text/unicode.hpp"

namespace gauntlet {
namespace {

char lowered_letter(char c) { return 'A' <= c && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c; }

/// Whether a character is a control, cannot be seen, reorders the text around it or is not XML.
bool misleads(char32_t code) {
  return code < ' ' || (0x7F <= code && code <= 0x9F) || (0x200B <= code && code <= 0x200F) ||
         (0x2028 <= code && code <= 0x202E) || (0x2066 <= code && code <= 0x2069) ||
         code == 0xFEFF || code == 0xFFFE || code == 0xFFFF;
}

std::string escaped_text(std::string_view bytes, std::size_t max_bytes, bool one_line) {
  std::string text;
  while (!bytes.empty() && text.size() < max_bytes) {
    const std::string_view before = bytes;
    const char first = bytes.front();
    const std::optional<char32_t> code = take_character(bytes);
    if (first == '\n' || first == '\t') {
      text += !one_line ? before.substr(0, 1) : first == '\n' ? "\\n" : "\\t";
    } else if (first == '\r') {
      text += "\\r";
    } else if (code && !misleads(*code)) {
      text += before.substr(0, before.size() - bytes.size());
    } else if (code && *code >= 0x80) {
      text += fmt::format("\\u{:04x}", static_cast<unsigned>(*code));
    } else {
      text += fmt::format("\\x{:02x}", static_cast<unsigned char>(first));
    }
  }
  if (!bytes.empty()) text += one_line ? "..." : fmt::format("... ({} more bytes)", bytes.size());
  return text;
}

/// The insertions, deletions, changes and swaps of neighbours between two words, ignoring case.
std::size_t slips_between(std::string_view one, std::string_view other) {
  std::vector<std::size_t> before_last(other.size() + 1);
  std::vector<std::size_t> last(other.size() + 1);
  std::vector<std::size_t> row(other.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  const auto same = [&](std::size_t i, std::size_t j) {
    return lowered_letter(one[i - 1]) == lowered_letter(other[j - 1]);
  };
  for (std::size_t i = 1; i <= one.size(); ++i) {
    before_last.swap(last);
    last.swap(row);
    row[0] = i;
    for (std::size_t j = 1; j <= other.size(); ++j) {
      row[j] = std::min({last[j] + 1, row[j - 1] + 1, last[j - 1] + (same(i, j) ? 0 : 1)});
      if (i > 1 && j > 1 && same(i, j - 1) && same(i - 1, j)) {
        row[j] = std::min(row[j], before_last[j - 2] + 1);
      }
    }
  }
  return row.back();
}

}  // namespace

bool equal_ignoring_case(std::string_view left, std::string_view right) {
  return std::equal(left.begin(), left.end(), right.begin(), right.end(), [](char one, char other) {
    return lowered_letter(one) == lowered_letter(other);
  });
}

std::string printable(std::string_view bytes, std::size_t max_bytes) {
  return escaped_text(bytes, max_bytes, false);
}

std::string printable_line(std::string_view bytes, std::size_t max_bytes) {
  return escaped_text(bytes, max_bytes, true);
}

std::optional<std::string> closest_word(std::string_view typed,
                                        std::span<const std::string> known) {
  constexpr std::size_t longest_word = 100;
  if (typed.size() > longest_word) return std::nullopt;
  std::optional<std::string> closest;
  std::size_t fewest = SIZE_MAX;
  for (const std::string& word : known) {
    const std::size_t slips = slips_between(typed, word);
    const bool is_its_start =
        typed.size() >= 3 && equal_ignoring_case(typed, word.substr(0, typed.size()));
    const std::size_t allowed = std::min<std::size_t>(3, std::max(typed.size(), word.size()) / 3);
    if (slips < fewest && (slips <= allowed || is_its_start)) {
      fewest = slips;
      closest = word;
    }
  }
  return closest;
}

}  // namespace gauntlet
