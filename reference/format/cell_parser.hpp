#pragma once

#include <array>
#include <string_view>

#include "reference/format/format.hpp"
#include "reference/format/scanner.hpp"

// Each function reads a rule about cells if one comes next, and says whether one did.
namespace gauntlet {

inline constexpr std::array<std::string_view, 13> cell_rule_names = {
    "once", "some",    "count",   "border",    "diagonal", "at",     "first",
    "last", "trimmed", "without", "symmetric", "balanced", "matched"};

/// After `field`, whose string, grid, array or table is `list`.
bool parse_cell_rule(Scanner& scanner, Format& format, SequenceId list, FieldId field,
                     bool takes_distinct);

/// After a string or a grid that has no other rule about its cells, `once` is a rule of a kind of
/// its own, for which the generator reserves characters.
bool parse_lone_once(Scanner& scanner, Format& format, SequenceId list, FieldId field);

/// On a repeat, where it names a field or an alternative.
bool parse_repeat_cell_rule(Scanner& scanner, Format& format, SequenceId repeat);

}  // namespace gauntlet
