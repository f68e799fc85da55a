#pragma once

#include <string>
#include <string_view>

namespace gauntlet {

/// A counterexample's transcript as a table of who said what, less the middle of a long one.
std::string describe_dialogue(std::string_view transcript);

}  // namespace gauntlet
