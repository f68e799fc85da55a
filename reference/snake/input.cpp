#include "reference/columns.hpp"
#include "reference/embedded.hpp"
#include "reference/snake/snake.hpp"

namespace gauntlet::snake {

const FormatPtr& format() {
  static const FormatPtr parsed = parse_format(content_of(builtin_formats(), "snake/input.format"));
  return parsed;
}

Input from_document(const Document& document) {
  Input input{static_cast<int>(document["N"][0])};
  const Column& rows = document["row"];
  const Column& columns = document["col"];
  for (std::size_t i = 0; i < rows.size(); ++i) {
    input.apples.push_back({static_cast<int>(rows[i]), static_cast<int>(columns[i])});
  }
  const Column& seconds = document["X"];
  const Column& sides = document["turn"];
  for (std::size_t i = 0; i < seconds.size(); ++i) {
    input.turns.push_back({static_cast<int>(seconds[i]), static_cast<Side>(sides[i])});
  }
  return input;
}

Document to_document(const Input& input) {
  Document document(format());
  document["N"] = {input.size};
  document["K"] = {std::ssize(input.apples)};
  document["row"] = column_of(input.apples, &Apple::row);
  document["col"] = column_of(input.apples, &Apple::column);
  document["L"] = {std::ssize(input.turns)};
  document["X"] = column_of(input.turns, &Turn::second);
  document["turn"] = column_of(input.turns, &Turn::side);
  return document;
}

Input parse(std::string_view text) { return from_document(read_document(format(), text)); }

std::string to_text(const Input& input) { return gauntlet::to_text(to_document(input)); }

}  // namespace gauntlet::snake
