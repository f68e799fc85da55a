#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "runner/process/content.hpp"

namespace gauntlet {

/// A line of output, taken apart.
struct Phrase {
  std::string text;     ///< With single spaces.
  std::string wording;  ///< The text with # for each number.
  std::string letters;
  std::vector<std::string> numbers;
};

Phrase phrase_from(std::string_view line);

/// Whether it is short and holds nothing but white space.
bool is_blank(const Content& content);

}  // namespace gauntlet
