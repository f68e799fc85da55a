#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "generator/generator.hpp"

namespace gauntlet {

/// What stands in for a format.
struct TextGuide {
  /// Asked about each candidate before it is run. May be empty.
  std::function<bool(const std::string& input)> is_legal;
  /// Whether `is_legal` knows every rule, as a validator does. If not, no value is lowered, and
  /// things go only together with what seems to count them, unless nothing does.
  bool knows_every_rule = false;
};

/// Shrinks an input of which only the text is known, by its lines, words and letters.
Shrunk shrink_text(std::string_view failing, const TextGuide& guide, const StillFails& still_fails,
                   const ShrinkBudget& budget);

}  // namespace gauntlet
