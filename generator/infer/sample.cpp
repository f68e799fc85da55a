#include "generator/infer/sample.hpp"

#include <algorithm>

#include "reference/text/text.hpp"

namespace gauntlet::infer {

Sample split_sample(std::string_view text) {
  constexpr std::string_view spaces = " \t\r";
  Sample lines;
  bool blank = false;
  while (!text.empty()) {
    const std::size_t end = std::min(text.find('\n'), text.size());
    Line line{.text = text.substr(0, end), .follows_blank = blank};
    text.remove_prefix(std::min(end + 1, text.size()));
    line.text = line.text.substr(0, line.text.find_last_not_of(spaces) + 1);
    for (std::size_t at = line.text.find_first_not_of(spaces); at != std::string_view::npos;) {
      const std::size_t after = line.text.find_first_of(spaces, at);
      line.words.push_back(line.text.substr(at, after - at));
      at = line.text.find_first_not_of(spaces, after);
    }
    blank = line.words.empty();
    if (!blank) lines.push_back(std::move(line));
  }
  return lines;
}

bool looks_numeric(std::string_view word) {
  if (word.starts_with('-')) word.remove_prefix(1);
  const auto digits = std::count_if(word.begin(), word.end(), is_digit);
  if (digits == 0 || !is_digit(word.back())) return false;
  return digits == std::ssize(word) ||
         (digits + 1 == std::ssize(word) && word.find('.') != std::string_view::npos);
}

std::optional<Number> number_in(std::string_view word) {
  if (!looks_numeric(word)) return std::nullopt;
  const int sign = word.starts_with('-') ? -1 : 1;
  if (sign < 0) word.remove_prefix(1);
  Number number{.padded = word.size() > 1 && word[0] == '0' && word[1] != '.'};
  for (std::size_t at = 0; at < word.size(); ++at) {
    if (word[at] == '.') {
      number.places = static_cast<int>(word.size() - at - 1);
    } else if (__builtin_mul_overflow(number.digits, 10, &number.digits) ||
               __builtin_add_overflow(number.digits, sign * (word[at] - '0'), &number.digits)) {
      return std::nullopt;
    }
  }
  return number;
}

std::int32_t count_in(std::string_view word) {
  const std::optional<Number> number = number_in(word);
  const bool counts = number && number->places == 0 && !number->padded && number->digits >= 0 &&
                      number->digits <= INT32_MAX;
  return counts ? static_cast<std::int32_t>(number->digits) : -1;
}

std::int64_t ten_to(int power) { return power <= 0 ? 1 : 10 * ten_to(power - 1); }

}  // namespace gauntlet::infer
