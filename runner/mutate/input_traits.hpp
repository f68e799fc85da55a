#pragma once

#include <span>
#include <string>
#include <vector>

#include "reference/format/document.hpp"

namespace gauntlet {

/// A sentence or two on what every failing input has and hardly any passing one, where chance is
/// unlikely to explain that. `format` may be null: then only the numbers in the text are looked at.
std::vector<std::string> shared_traits(const FormatPtr& format,
                                       std::span<const std::string> failing,
                                       std::span<const std::string> passing);

/// Each end of the range of each number of a format, such as "N = 1".
std::vector<std::string> bounds_of(const FormatPtr& format);
/// Which of those an input reaches. None, if it is illegal.
std::vector<bool> bounds_reached(const FormatPtr& format, std::string_view input);

}  // namespace gauntlet
