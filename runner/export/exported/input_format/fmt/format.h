// Stands in for as much of fmt as the reader's messages use: `{}`, `{0}`, `{{`, `}}` and `join`.
#pragma once

#include <concepts>
#include <initializer_list>
#include <string>
#include <string_view>

namespace fmt {

inline std::string to_string(std::string_view text) { return std::string(text); }
inline std::string to_string(std::same_as<char> auto letter) { return {letter}; }

inline std::string to_string(__int128 number) {
  if (number < 0) return '-' + to_string(-number);
  return (number < 10 ? "" : to_string(number / 10)) + static_cast<char>('0' + number % 10);
}

template <typename Texts>
std::string join(const Texts& texts, std::string_view separator) {
  std::string joined;
  for (const auto& text : texts) joined.append(joined.empty() ? "" : separator).append(text);
  return joined;
}

inline std::string filled(std::string_view pattern, std::initializer_list<std::string> values) {
  std::string text;
  for (std::size_t at = 0, next = 0; at < pattern.size(); ++at) {
    const char letter = pattern[at];
    if (letter != '{' && letter != '}') {
      text += letter;
    } else if (pattern[++at] == letter) {
      text += letter;
    } else {
      text += values.begin()[pattern[at] == '}' ? next++ : pattern[at++] - '0'];
    }
  }
  return text;
}

template <typename... Values>
std::string format(std::string_view pattern, const Values&... values) {
  return filled(pattern, {fmt::to_string(values)...});
}

}  // namespace fmt
