#pragma once

#include "reference/format/format.hpp"
#include "reference/format/scanner.hpp"

namespace gauntlet {

/// Reads the rules between a repeat's count and its colon, once its fields are known.
void parse_repeat_constraints(Scanner& scanner, Format& format, SequenceId repeat);

/// Reads one rule that follows the field of an array or a table.
void parse_constraint(Scanner& scanner, Format& format, SequenceId list, FieldId field);

}  // namespace gauntlet
