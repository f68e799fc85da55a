#include "reference/format/walk.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace gauntlet {

std::string allowed_text(const Format& format, const Field& field, const Bindings& at) {
  if (field.kind == Field::Kind::word || field.kind == Field::Kind::character) {
    return "one of " + field.bounds_text;
  }
  const Expression both{.kind = Expression::Kind::add, .operands = {field.low, field.high}};
  std::vector<std::string> known;
  for (const FieldId id : both.fields()) {
    const Field& named = format.fields[id];
    known.push_back(fmt::format("{} is {}", named.name, value_text(named, at.values[id])));
  }
  if (both.names_index()) known.push_back(fmt::format("index is {}", at.indexes[field.sequence]));
  if (known.empty()) return "in " + field.bounds_text;
  return fmt::format("in {} ({})", field.bounds_text, fmt::join(known, ", "));
}

void refuse_value(const Format& format, FieldId id, const Bindings& at, int line) {
  const Field& field = format.fields[id];
  const bool in_array = format.sequences[field.sequence].kind == Sequence::Kind::array &&
                        field.kind != Field::Kind::length;
  throw IllegalInput(
      {line, fmt::format("{}{} is {}, but must be {}", field.name,
                         in_array ? fmt::format(" (value {})", at.indexes[field.sequence]) : "",
                         value_text(field, at.values[id]), allowed_text(format, field, at))});
}

void refuse_count(const Sequence& sequence, std::int64_t length, int line) {
  throw IllegalInput({line, fmt::format("with {} at {}, the input has more than {} items, which is "
                                        "the most that gauntlet reads",
                                        sequence.count_text, length, max_input_items)});
}

}  // namespace gauntlet
