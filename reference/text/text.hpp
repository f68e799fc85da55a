#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "reference/text/violation.hpp"

namespace gauntlet {

/// A file as a person saved it, made plain.
struct TidyText {
  std::string text;               ///< As `decode_text` gives it, with LF and a final newline.
  std::vector<Violation> quirks;  ///< Each kind of thing that was mended, at its first line.
};

/// Undoes a marked encoding, line ends and non-breaking spaces. Bytes that are not UTF-8 stay as
/// they are. Throws IllegalInput for a binary file.
TidyText tidy_text(std::string_view saved);

/// Whether `tidy_text` would find nothing to mend, by a quick test that passes only ASCII.
bool is_plain_text(std::string_view saved);

inline bool is_digit(char character) { return '0' <= character && character <= '9'; }

/// Whether two texts differ at most in the case of ASCII letters.
bool equal_ignoring_case(std::string_view left, std::string_view right);

/// Untrusted bytes as valid UTF-8 with no control character but newline and tab, cut to about
/// `max_bytes` with a mark that says so.
std::string printable(std::string_view bytes, std::size_t max_bytes = 4096);

/// As `printable`, on one line: for names, paths and tokens.
std::string printable_line(std::string_view bytes, std::size_t max_bytes = 200);

/// The known word that `typed` is most likely a slip for, if any is close.
std::optional<std::string> closest_word(std::string_view typed, std::span<const std::string> known);

}  // namespace gauntlet
