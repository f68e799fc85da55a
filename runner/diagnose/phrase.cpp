#include "runner/diagnose/phrase.hpp"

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

bool is_blank(const Content& content) {
  return content.size() <= kibibytes(64) && words_in(content.text()).empty();
}

}  // namespace gauntlet
