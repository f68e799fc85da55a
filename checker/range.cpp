#include "checker/range.hpp"

#include <charconv>

#include <fmt/format.h>

#include "reference/text/text.hpp"

namespace gauntlet {

std::vector<std::string_view> words_in(std::string_view text) {
  constexpr std::string_view spaces = " \t\n\v\f\r";
  std::vector<std::string_view> words;
  for (std::size_t start = text.find_first_not_of(spaces); start != std::string_view::npos;) {
    const std::size_t end = text.find_first_of(spaces, start);
    words.push_back(text.substr(start, end - start));
    start = text.find_first_not_of(spaces, end);
  }
  return words;
}

std::optional<std::string> number_out_of_range(std::string_view output, int low, int high,
                                               std::string_view reason) {
  const std::vector<std::string_view> words = words_in(output);
  if (words.size() != 1) {
    return fmt::format("the output has {} words, but must be one number", words.size());
  }
  const std::string_view word = words.front();
  int number = 0;
  const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), number);
  if (error == std::errc{} && end == word.data() + word.size() && low <= number && number <= high) {
    return std::nullopt;
  }
  return fmt::format("the output is {}, but must be a number in {}..{} ({})",
                     printable_line(word, 40), low, high, reason);
}

}  // namespace gauntlet
