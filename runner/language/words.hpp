#pragma once

#include <string>
#include <string_view>
#include <vector>

// Small operations on commands and on what tools print.

namespace gauntlet {

using Words = std::vector<std::string>;

/// Splits at white space, except between double quotes.
Words split_words(const std::string& line);

/// The lines of `text`, without their ends. They point into it.
std::vector<std::string_view> lines_of(std::string_view text);

/// `text` with every `from`, which is not empty, changed to `to`.
std::string replaced(std::string_view text, std::string_view from, std::string_view to);

bool has_word(const Words& words, std::string_view word);

inline bool mentions(std::string_view text, std::string_view part) {
  return text.find(part) != std::string_view::npos;
}

}  // namespace gauntlet
