#pragma once

#include <string>

#include "runner/result/answers.hpp"

namespace gauntlet {

/// An answer as a person reads it. A command in it starts with `program`.
std::string to_terminal(const Answer& answer, bool colour, std::string_view program);

}  // namespace gauntlet
