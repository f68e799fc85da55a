#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

namespace gauntlet::infer {

/// A line that is not blank.
struct Line {
  std::string_view text;  ///< Without the spaces at its end.
  std::vector<std::string_view> words;
  bool follows_blank = false;
};

/// An input as lines of words. It points into the text that it was split from.
using Sample = std::vector<Line>;

Sample split_sample(std::string_view text);

/// A number as it was written.
struct Number {
  std::int64_t digits = 0;  ///< Its value with the point left out.
  int places = 0;
  bool padded = false;  ///< Whether it has a zero in front, as `09` does.
};

/// Nothing for a word that is no number, or that 64 bits cannot hold.
std::optional<Number> number_in(std::string_view word);

/// Below zero for a word that cannot be a count.
std::int32_t count_in(std::string_view word);

/// Whether a word is made of digits, with any sign and point, however long it is.
bool looks_numeric(std::string_view word);

/// Ten to this power, from 0 to 18.
std::int64_t ten_to(int power);

}  // namespace gauntlet::infer
