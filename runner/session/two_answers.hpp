#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace gauntlet {

/// Set if two outputs that differ may both be right: how they differ, and what settles it.
std::optional<std::string> two_right_answers(std::string_view expected, std::string_view actual);

}  // namespace gauntlet
