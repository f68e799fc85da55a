#include "reference/format/format.hpp"

#include <fmt/format.h>

namespace gauntlet {

std::optional<FieldId> Format::find(std::string_view name) const {
  for (FieldId id = fields.size(); id-- > 0;) {
    if (fields[id].name == name) return id;
  }
  return std::nullopt;
}

bool Format::is_within(SequenceId inner, SequenceId outer) const {
  while (inner > outer) inner = sequences[inner].parent;
  return inner == outer;
}

SequenceId Format::list_around(SequenceId sequence) const {
  while (sequences[sequence].kind == Sequence::Kind::branch) sequence = sequences[sequence].parent;
  return sequence;
}

Bindings Format::blank_bindings() const {
  return {std::vector<std::int64_t>(fields.size()), std::vector<std::int64_t>(sequences.size())};
}

std::string value_text(const Field& field, std::int64_t value) {
  const auto position = static_cast<std::size_t>(value);
  if (position < field.words.size()) return field.words[position];
  if (position < field.alphabet.size()) return {field.alphabet[position]};

  const auto bits = static_cast<std::uint64_t>(value);
  std::string text = std::to_string(value < 0 ? 0 - bits : bits);
  const std::size_t width = std::max(field.digits, field.places + 1);
  if (text.size() < width) text.insert(0, width - text.size(), '0');
  if (field.places > 0) text.insert(text.size() - field.places, 1, '.');
  return value < 0 ? "-" + text : text;
}

FormatError::FormatError(int line, int column, const std::string& message)
    : std::runtime_error(fmt::format("line {}, column {}: {}", line, column, message)),
      line_(line),
      column_(column) {}

}  // namespace gauntlet
