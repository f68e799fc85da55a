#include "reference/format/parts.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "reference/format/expression_parser.hpp"

namespace gauntlet {
namespace {

/// No input of the format so far is smaller.
Wide fewest_bytes(const Format& format) {
  std::vector<Wide> items = {1};
  Wide bytes = 0;
  for (SequenceId id = 1; id < format.sequences.size(); ++id) {
    const Sequence& sequence = format.sequences[id];
    items.push_back(items[sequence.parent] * sequence.fewest_items);
    bytes += sequence.kind == Sequence::Kind::array ? 2 * items.back() : items.back();
  }
  return bytes;
}

void count_by_range(Scanner& scanner, Format& format, Sequence& run, const std::string& name) {
  const std::size_t start = scanner.position();
  run.is_open = run.kind != Sequence::Kind::string;
  Field count{.name = name, .kind = run.is_open ? Field::Kind::count : Field::Kind::length};
  parse_bounds(scanner, format, count, run.parent);
  if (count.places > 0) scanner.fail(start, "a length has no decimals; write whole numbers");
  if (count.extent.low < 0)
    count.low = {.kind = Expression::Kind::max, .operands = {count.low, {}}};
  run.fewest_items = count.extent.low = std::max<std::int64_t>(0, count.extent.low);
  run.most_items = count.extent.high = std::max<std::int64_t>(0, count.extent.high);
  run.count = value_of(add_field(format, std::move(count), run.parent));
  format.can_misread = format.can_misread || run.is_open;
}

}  // namespace

FieldId add_field(Format& format, Field field, SequenceId scope) {
  field.sequence = scope;
  format.sequences[scope].steps.push_back({Step::Kind::field, format.fields.size()});
  format.fields.push_back(std::move(field));
  return format.fields.size() - 1;
}

SequenceId add_sequence(Format& format, Sequence sequence) {
  format.sequences[sequence.parent].steps.push_back(
      {Step::Kind::sequence, format.sequences.size()});
  format.sequences.push_back(std::move(sequence));
  return format.sequences.size() - 1;
}

SequenceId add_run(Scanner& scanner, Format& format, Sequence::Kind kind, SequenceId parent,
                   const std::string& count_name) {
  const std::size_t start = scanner.position();
  Operand count = ExpressionParser(scanner, format, parent).parse_whole();
  Sequence run{.kind = kind,
               .parent = parent,
               .count = std::move(count.expression),
               .fewest_items = Range{0, INT64_MAX}.nearest(count.least),
               .most_items = any_value.nearest(count.most)};
  if (scanner.sees("..")) {
    if (count_name.empty()) {
      scanner.fail(
          start,
          "this count is one number, not a range; read it first, like N: 1..100, and write N here");
    }
    scanner.rewind(start);
    count_by_range(scanner, format, run, count_name);
  } else if (count.most < 0 || count.least > max_input_items) {
    scanner.fail(
        start, fmt::format("no input can have this count; keep it within 0..{}", max_input_items));
  }
  run.count_text = scanner.since(start);
  const SequenceId id = add_sequence(format, std::move(run));
  if (fewest_bytes(format) > max_input_bytes) {
    scanner.fail(start, fmt::format("with this count even the smallest input is larger than {} "
                                    "MiB, the most that gauntlet reads; lower the counts",
                                    max_input_bytes >> 20));
  }
  return id;
}

void add_literal(const Scanner& scanner, std::size_t start, Format& format,
                 std::vector<Step>& steps, std::string_view text) {
  if (text.find("  ") != std::string_view::npos) {
    scanner.fail(start, "one space parts the words of an input; remove the second");
  }
  while (!text.empty()) {
    const std::string_view word = text.substr(0, text.find(' '));
    text.remove_prefix(std::min(text.size(), word.size() + 1));
    if (word.empty()) continue;
    steps.push_back({Step::Kind::text, format.texts.size()});
    format.texts.emplace_back(word);
  }
}

void parse_bounds(Scanner& scanner, const Format& format, Field& field, SequenceId scope) {
  const std::size_t start = scanner.position();
  constexpr std::string_view cure =
      "write 1..100, 0.00..9.99, {L R}, string(1..100) of [a-z] or grid(R, C) of [.#]";
  if (const std::string_view name = scanner.take_name();
      !name.empty() && !format.find(name) && (scanner.at_end() || scanner.sees(","))) {
    scanner.fail(start, fmt::format("{} is not a kind of value; {}", name, cure));
  }
  scanner.rewind(start);
  if (scanner.at_end() || scanner.sees("[")) scanner.fail_expecting("bounds", cure);

  ExpressionParser parser(scanner, format, scope);
  Operand low = parser.parse();
  scanner.expect("..", "write bounds like 1..100");
  Operand high = parser.parse();
  field.places = std::max(low.places, high.places);
  low = parser.rescaled(std::move(low), field.places);
  high = parser.rescaled(std::move(high), field.places);
  field.bounds_text = scanner.since(start);
  if (high.most < low.least) {
    scanner.fail(start,
                 fmt::format("{} holds no value; put the lower bound first", field.bounds_text));
  }
  field.extent = {any_value.nearest(low.least), any_value.nearest(high.most)};
  field.low = std::move(low.expression);
  field.high = std::move(high.expression);
}

void add_condition(Field& field, const Expression& condition, const std::string& text) {
  field.condition_text += field.condition ? " and " + text : text;
  field.condition = field.condition ? Expression{.kind = Expression::Kind::min,
                                                 .operands = {*field.condition, condition}}
                                    : condition;
}

void list_options(Field& field, std::size_t options) {
  field.extent = {0, static_cast<std::int64_t>(options) - 1};
  field.high.value = field.extent.high;
}

FieldId take_ruled_field(Scanner& scanner, const Format& format) {
  const std::size_t start = scanner.position();
  const FieldId id = take_field(scanner, format);
  const std::string& name = format.fields[id].name;
  if (std::ranges::count(format.fields, name, &Field::name) > 1) {
    scanner.fail(
        start,
        fmt::format("several fields are named {0}; give this one another name, like {0}2", name));
  }
  return id;
}

}  // namespace gauntlet
