#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "reference/format/format.hpp"
#include "reference/format/scanner.hpp"

// How the parsers of blocks, lines and rules add to the format that they are reading.
namespace gauntlet {

FieldId add_field(Format& format, Field field, SequenceId scope);
SequenceId add_sequence(Format& format, Sequence sequence);

/// Reads a count, and adds a sequence of that length. A range in its place becomes a field called
/// `count_name`, which the input does not write. With no such name, a range is a mistake.
SequenceId add_run(Scanner& scanner, Format& format, Sequence::Kind kind, SequenceId parent,
                   const std::string& count_name = "");

/// Adds the words of a literal, which was written at `start`.
void add_literal(const Scanner& scanner, std::size_t start, Format& format,
                 std::vector<Step>& steps, std::string_view text);

/// Reads `low..high` into `field`.
void parse_bounds(Scanner& scanner, const Format& format, Field& field, SequenceId scope);

/// Demands `condition` of a field, beside any that it has.
void add_condition(Field& field, const Expression& condition, const std::string& text);

/// Gives a field the bounds of a position among so many options.
void list_options(Field& field, std::size_t options);

/// Takes the name of the field that a rule is about, which no other field may have.
FieldId take_ruled_field(Scanner& scanner, const Format& format);

}  // namespace gauntlet
