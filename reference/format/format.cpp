#include "reference/format/format.hpp"

#include <fmt/format.h>

namespace gauntlet {

std::optional<FieldId> Format::find(std::string_view name) const {
  for (FieldId id = 0; id < fields.size(); ++id) {
    if (fields[id].name == name) return id;
  }
  return std::nullopt;
}

bool Format::is_within(SequenceId inner, SequenceId outer) const {
  while (inner > outer) inner = sequences[inner].parent;
  return inner == outer;
}

Bindings Format::blank_bindings() const {
  return {std::vector<std::int64_t>(fields.size()), std::vector<std::int64_t>(sequences.size())};
}

std::string value_text(const Field& field, std::int64_t value) {
  const auto position = static_cast<std::size_t>(value);
  if (position < field.words.size()) return field.words[position];
  if (position < field.alphabet.size()) return {field.alphabet[position]};
  if (field.places == 0) return fmt::to_string(value);

  const auto bits = static_cast<std::uint64_t>(value);
  std::string text = fmt::format("{:0{}}", value < 0 ? 0 - bits : bits, field.places + 1);
  text.insert(text.size() - field.places, 1, '.');
  return value < 0 ? "-" + text : text;
}

FormatError::FormatError(int line, int column, const std::string& message)
    : std::runtime_error(fmt::format("line {}, column {}: {}", line, column, message)),
      line_(line),
      column_(column) {}

}  // namespace gauntlet
