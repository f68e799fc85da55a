#pragma once

#include "reference/format/format.hpp"
#include "reference/format/scanner.hpp"

namespace gauntlet {

/// Reads the rules between a repeat's count and its colon, once its fields are known.
void parse_repeat_constraints(Scanner& scanner, Format& format, SequenceId repeat);

/// Reads the rules after the values of an array, whose field is the last of the format.
void parse_array_constraints(Scanner& scanner, Format& format, SequenceId array);

}  // namespace gauntlet
