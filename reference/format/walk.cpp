#include "reference/format/walk.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "reference/text/text.hpp"

namespace gauntlet {

std::string allowed_text(const Format& format, const Field& field, const Bindings& at) {
  const bool is_listed = !field.words.empty() || !field.alphabet.empty();
  std::string allowed = (is_listed ? "one of " : "in ") + field.bounds_text +
                        (field.condition ? " where " + field.condition_text : "");
  const Expression both{
      .operands = {field.low, field.high, field.condition.value_or(Expression{})}};
  std::vector<std::string> known;
  for (const FieldId id : both.fields()) {
    const Field& named = format.fields[id];
    if (&named == &field) continue;
    known.push_back(
        fmt::format("{} is {}", named.name, printable_line(value_text(named, at.values[id]))));
  }
  if (both.names_index()) {
    known.push_back(fmt::format("index is {}", at.indexes[format.list_around(field.sequence)]));
  }
  if (known.empty()) return allowed;
  return fmt::format("{} ({})", allowed, fmt::join(known, ", "));
}

void refuse_value(const Format& format, FieldId id, const Bindings& at, int line) {
  const Field& field = format.fields[id];
  if (field.kind == Field::Kind::count && at.values[id] > field.extent.high) {
    throw IllegalInput({line, fmt::format("{} is more than {}, but must be {}", field.name,
                                          field.extent.high, allowed_text(format, field, at))});
  }
  const bool in_array = format.sequences[field.sequence].kind == Sequence::Kind::array &&
                        field.kind != Field::Kind::length;
  throw IllegalInput(
      {line, fmt::format("{}{} is {}, but must be {}", field.name,
                         in_array ? fmt::format(" (value {})", at.indexes[field.sequence]) : "",
                         printable_line(value_text(field, at.values[id])),
                         allowed_text(format, field, at))});
}

void refuse_count(const Sequence& sequence, std::int64_t length, int line) {
  throw IllegalInput({line, fmt::format("with {} at {}, the input has more than {} items, which is "
                                        "the most that gauntlet reads",
                                        sequence.count_text, length, max_input_items)});
}

}  // namespace gauntlet
