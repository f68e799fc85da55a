#include "checker/phrase.hpp"

#include <algorithm>
#include <cctype>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "checker/range.hpp"

namespace gauntlet {

Phrase phrase_from(std::string_view line) {
  Phrase phrase{.text = fmt::format("{}", fmt::join(words_in(line), " "))};
  const std::string& text = phrase.text;
  const auto is_digit = [&](std::size_t at) { return text[at] >= '0' && text[at] <= '9'; };
  bool in_number = false;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char letter = text[at];
    const bool numeric = is_digit(at) || ((letter == '-' || letter == '.') && is_digit(at + 1));
    if (numeric && !in_number) {
      phrase.numbers.emplace_back();
      phrase.wording += '#';
    }
    (numeric ? phrase.numbers.back() : phrase.wording) += letter;
    if (std::isalpha(static_cast<unsigned char>(letter)) != 0) phrase.letters += letter;
    in_number = numeric;
  }
  return phrase;
}

std::vector<std::string_view> filled_lines(std::string_view text) {
  std::vector<std::string_view> lines;
  while (!text.empty()) {
    const std::string_view line = text.substr(0, text.find('\n'));
    if (line.find_first_not_of(" \t\r") != std::string_view::npos) lines.push_back(line);
    text.remove_prefix(std::min(line.size() + 1, text.size()));
  }
  return lines;
}

}  // namespace gauntlet
