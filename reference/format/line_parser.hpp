#pragma once

#include "reference/format/format.hpp"
#include "reference/format/scanner.hpp"

namespace gauntlet {

/// Reads the fields and literals of one line of input, or a grid or a table, into `scope`.
void parse_line(Scanner& scanner, Format& format, SequenceId scope);

}  // namespace gauntlet
