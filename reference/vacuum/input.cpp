#include "reference/embedded.hpp"
#include "reference/vacuum/vacuum.hpp"

namespace gauntlet::vacuum {

const FormatPtr& format() {
  static const FormatPtr parsed =
      parse_format(content_of(builtin_formats(), "vacuum/input.format"));
  return parsed;
}

Input from_document(const Document& document) {
  const auto number = [&](std::string_view field) { return static_cast<int>(document[field][0]); };
  Input input{Grid<Square>(number("N"), number("M")), Cell{number("r"), number("c")},
              static_cast<Heading>(number("d"))};
  auto value = document["cell"].begin();
  input.room.for_each_cell([&](Cell cell) { input.room[cell] = static_cast<Square>(*value++); });
  return input;
}

Document to_document(const Input& input) {
  Document document(format());
  document["N"] = {input.room.rows()};
  document["M"] = {input.room.columns()};
  document["r"] = {input.start.row};
  document["c"] = {input.start.column};
  document["d"] = {static_cast<int>(input.heading)};
  Column& values = document["cell"];
  values.reserve(input.room.rows() * input.room.columns());
  input.room.for_each_cell(
      [&](Cell cell) { values.push_back(static_cast<int>(input.room[cell])); });
  return document;
}

Input parse(std::string_view text) { return from_document(read_document(format(), text)); }

std::string to_text(const Input& input) { return gauntlet::to_text(to_document(input)); }

}  // namespace gauntlet::vacuum
