#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace gauntlet {

/// A line of output, taken apart.
struct Phrase {
  std::string text;     ///< With single spaces.
  std::string wording;  ///< The text with # for each number.
  std::string letters;
  std::vector<std::string> numbers;
};

Phrase phrase_from(std::string_view line);

/// The lines that hold more than white space.
std::vector<std::string_view> filled_lines(std::string_view text);

/// What a program printed on one input, beside the right answer.
struct Attempt {
  std::string input;
  std::string answer;
  std::string output;
  bool wrong = false;  ///< It is a wrong answer, and all of it is here.
  /// Whether `output` would be accepted on this input, were `answer` the right one.
  std::function<bool(std::string answer, std::string output)> accepts;
};

}  // namespace gauntlet
