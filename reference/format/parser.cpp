#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "reference/format/constraint_parser.hpp"
#include "reference/format/document.hpp"
#include "reference/format/expression_parser.hpp"
#include "reference/text/text.hpp"

namespace gauntlet {
namespace {

struct FormatLine {
  Scanner scanner;
  std::size_t indent = 0;
};

/// The lines that say something. A tab indents as far as eight spaces.
std::vector<FormatLine> format_lines(std::string_view text) {
  std::vector<FormatLine> lines;
  for (int number = 1; !text.empty(); ++number) {
    const std::string_view line = text.substr(0, text.find('\n'));
    text.remove_prefix(line.size() + 1);
    Scanner scanner(line, number);
    if (scanner.at_end()) continue;
    const std::string_view margin = line.substr(0, scanner.position());
    lines.push_back({scanner, margin.size() + 7 * std::count(margin.begin(), margin.end(), '\t')});
  }
  return lines;
}

void list_options(Field& field, std::size_t options) {
  field.extent = {0, static_cast<std::int64_t>(options) - 1};
  field.high.value = field.extent.high;
}

class FormatParser {
 public:
  explicit FormatParser(std::string_view text) : lines_(format_lines(text)) {}

  Format parse() && {
    if (lines_.empty()) {
      throw FormatError(1, 1, "the format is empty; describe each line of input, like N: 1..100");
    }
    format_.sequences.emplace_back();
    parse_block(0, 0);
    if (next_ < lines_.size()) fail_indent();
    return std::move(format_);
  }

 private:
  [[noreturn]] void fail_indent() {
    Scanner& scanner = lines_[next_].scanner;
    scanner.fail(scanner.position(),
                 "this line is indented unlike those before it; line it up with its block");
  }

  void parse_block(SequenceId scope, int depth) {
    const std::size_t indent = lines_[next_].indent;
    while (next_ < lines_.size() && lines_[next_].indent >= indent) {
      if (lines_[next_].indent > indent) fail_indent();
      Scanner& scanner = lines_[next_++].scanner;
      const std::size_t start = scanner.position();
      if (scanner.take_word("repeat") && !scanner.sees(":") && !scanner.sees("[")) {
        if (depth == max_repeat_depth) {
          scanner.fail(start, fmt::format("repeats nest at most {} deep; remove a level", depth));
        }
        parse_repeat(scanner, scope, depth);
      } else {
        scanner.rewind(start);
        parse_line(scanner, scope);
      }
    }
  }

  void parse_repeat(Scanner& scanner, SequenceId scope, int depth) {
    const SequenceId repeat = add_counted(scanner, Sequence::Kind::repeat, scope);
    constexpr std::string_view cure = "write 'repeat N:' and indent the lines to repeat below it";
    if (next_ == lines_.size() || lines_[next_].indent <= lines_[next_ - 1].indent) {
      scanner.fail(scanner.position(), fmt::format("this repeat has nothing to repeat; {}", cure));
    }
    parse_block(repeat, depth + 1);
    parse_repeat_constraints(scanner, format_, repeat);
    scanner.expect(":", cure);
    if (!scanner.at_end()) scanner.fail_expecting("the end of the line", cure);
  }

  void parse_line(Scanner& scanner, SequenceId scope) {
    const std::size_t first_step = format_.sequences[scope].steps.size();
    bool is_grid = false;
    do {
      const std::size_t start = scanner.position();
      is_grid = parse_field(scanner, scope);
      if (is_grid &&
          (!scanner.at_end() || format_.sequences[scope].steps.size() > first_step + 1)) {
        scanner.fail(start, "a grid takes whole lines of input; give it a line of its own");
      }
    } while (scanner.take(","));
    if (!scanner.at_end()) {
      scanner.fail_expecting("',' or the end of the line",
                             "put a comma between fields, and a rule such as distinct only after "
                             "an array or on a repeat");
    }
    if (!is_grid) format_.sequences[scope].steps.push_back({Step::Kind::end_of_line});
  }

  /// True when the field is a grid.
  bool parse_field(Scanner& scanner, SequenceId scope) {
    Field field{.name = take_new_name(scanner)};
    const bool is_array = scanner.take("[");
    if (is_array) {
      scope = add_counted(scanner, Sequence::Kind::array, scope);
      scanner.expect("]", "write an array like a[N]: 1..100");
    }
    scanner.expect(":", scanner.sees("[") ? "for a table, write 'repeat N:' and a[M] below it"
                                          : "write a field like N: 1..100");
    const std::size_t start = scanner.position();
    if (take_kind(scanner, "grid")) {
      if (is_array) scanner.fail(start, "a grid is not an array; write g: grid(R, C) of [.#]");
      parse_grid(scanner, std::move(field), scope);
      return true;
    }
    if (take_kind(scanner, "string")) {
      scanner.expect("(", "write a string like s: string(1..100) of [a-z]");
      const FieldId first = format_.fields.size();
      parse_string(scanner, std::move(field), scope, std::nullopt);
      const Field& length = format_.fields[first];
      if (length.kind == Field::Kind::length && length.extent.low == 0 &&
          (is_array || scanner.sees(","))) {
        scanner.fail(start,
                     "an empty string cannot be seen before another value; put it last on "
                     "its line, or let its length start at 1");
      }
    } else if (take_kind(scanner, "permutation")) {
      if (!is_array) scanner.fail(start, "a permutation is an array; write p[N]: permutation");
      add_permutation(std::move(field), scope);
    } else if (scanner.sees("{")) {
      field.kind = Field::Kind::word;
      field.words = scanner.take_words();
      field.bounds_text = scanner.since(start);
      list_options(field, field.words.size());
      add_field(std::move(field), scope);
    } else {
      parse_bounds(scanner, field, scope);
      add_field(std::move(field), scope);
    }
    if (is_array) parse_array_constraints(scanner, format_, scope);
    return false;
  }

  /// Takes a word of the language, unless it is the name of a number here.
  bool take_kind(Scanner& scanner, std::string_view word) const {
    const auto field = format_.find(word);
    return !(field && format_.fields[*field].kind == Field::Kind::number) &&
           scanner.take_word(word);
  }

  std::string take_new_name(Scanner& scanner) const {
    const std::size_t start = scanner.position();
    const std::string_view name = scanner.take_name();
    if (name.empty()) scanner.fail_expecting("a name", "write a field like N: 1..100");
    if (format_.find(name)) {
      scanner.fail(start, fmt::format("{0} is already a field; give this one another name, like "
                                      "{0}2",
                                      name));
    }
    if (format_.fields.size() >= max_format_fields) {
      scanner.fail(start, fmt::format("a format has at most {} fields; use an array, like a[N]",
                                      max_format_fields));
    }
    return std::string(name);
  }

  void parse_bounds(Scanner& scanner, Field& field, SequenceId scope) const {
    const std::size_t start = scanner.position();
    constexpr std::string_view cure =
        "write 1..100, 0.00..9.99, {L R}, string(1..100) of [a-z] or grid(R, C) of [.#]";
    if (const std::string_view name = scanner.take_name();
        !name.empty() && !format_.find(name) && (scanner.at_end() || scanner.sees(","))) {
      scanner.fail(start, fmt::format("{} is not a kind of value; {}", name, cure));
    }
    scanner.rewind(start);
    if (scanner.at_end() || scanner.sees("[")) scanner.fail_expecting("bounds", cure);

    ExpressionParser parser(scanner, format_, scope);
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

  void add_permutation(Field field, SequenceId id) {
    Sequence& array = format_.sequences[id];
    field.low.value = 1;
    field.high = array.count;
    field.extent = {1, std::max<std::int64_t>(1, array.most_items)};
    field.bounds_text = "1.." + array.count_text;
    array.constraints.push_back({.fields = {format_.fields.size()}, .text = "permutation"});
    add_field(std::move(field), id);
  }

  void parse_grid(Scanner& scanner, Field field, SequenceId scope) {
    constexpr std::string_view cure = "write a grid like g: grid(R, C) of [.#]";
    scanner.expect("(", cure);
    const SequenceId rows = add_counted(scanner, Sequence::Kind::repeat, scope);
    scanner.expect(",", cure);
    parse_string(scanner, std::move(field), rows, rows);
    format_.sequences[rows].steps.push_back({Step::Kind::end_of_line});
  }

  /// From its length on. `grid` is the repeat whose rows the string makes, if there is one.
  void parse_string(Scanner& scanner, Field field, SequenceId scope,
                    std::optional<SequenceId> grid) {
    const SequenceId string = add_string(scanner, field.name, scope, !grid);
    constexpr std::string_view cure = "end it with its alphabet, like (N) of [a-z]";
    scanner.expect(")", cure);
    if (!scanner.take_word("of")) scanner.fail_expecting("'of'", cure);
    const std::size_t start = scanner.position();
    field.kind = Field::Kind::character;
    field.alphabet = scanner.take_alphabet();

    if (const std::size_t rule = scanner.position(); scanner.take_word("once")) {
      const std::string marks = scanner.take_alphabet();
      std::erase_if(field.alphabet, [&](char c) { return marks.find(c) != std::string::npos; });
      if (field.alphabet.empty()) {
        scanner.fail(start, "no character is left to fill the rest; write [.#] once [S]");
      }
      const auto first = static_cast<std::int64_t>(field.alphabet.size());
      field.alphabet += marks;
      format_.sequences[grid.value_or(string)].constraints.push_back(
          {.kind = Constraint::Kind::once,
           .fields = {format_.fields.size()},
           .low = {.value = first},
           .high = {.value = static_cast<std::int64_t>(field.alphabet.size()) - 1},
           .text = scanner.since(rule)});
    }
    field.bounds_text = scanner.since(start);
    list_options(field, field.alphabet.size());
    add_field(std::move(field), string);
  }

  /// A length that is a range becomes a field of its own, which then counts the characters.
  SequenceId add_string(Scanner& scanner, const std::string& name, SequenceId scope,
                        bool may_range) {
    const std::size_t start = scanner.position();
    ExpressionParser(scanner, format_, scope).parse_whole();
    const bool ranges = may_range && scanner.sees("..");
    scanner.rewind(start);
    if (!ranges) return add_counted(scanner, Sequence::Kind::string, scope);

    Field length{.name = "the length of " + name, .kind = Field::Kind::length};
    parse_bounds(scanner, length, scope);
    if (length.places > 0) scanner.fail(start, "a length has no decimals; write whole numbers");
    length.low = length.extent.low >= 0
                     ? length.low
                     : Expression{.kind = Expression::Kind::max, .operands = {length.low, {}}};
    length.extent = {std::max<std::int64_t>(0, length.extent.low),
                     std::max<std::int64_t>(0, length.extent.high)};
    Sequence string{.kind = Sequence::Kind::string,
                    .parent = scope,
                    .count = {.kind = Expression::Kind::field,
                              .value = static_cast<std::int64_t>(format_.fields.size())},
                    .count_text = length.bounds_text,
                    .fewest_items = length.extent.low,
                    .most_items = length.extent.high};
    add_field(std::move(length), scope);
    return add_sequence(scanner, start, std::move(string));
  }

  SequenceId add_counted(Scanner& scanner, Sequence::Kind kind, SequenceId parent) {
    const std::size_t start = scanner.position();
    Operand count = ExpressionParser(scanner, format_, parent).parse_whole();
    if (scanner.sees("..")) {
      scanner.fail(start,
                   "a count is one number, not a range; read it first, like N: 1..100, "
                   "and write N here");
    }
    if (count.most < 0 || count.least > max_input_items) {
      scanner.fail(start, fmt::format("no input can have this count; keep it within 0..{}",
                                      max_input_items));
    }
    return add_sequence(scanner, start,
                        {.kind = kind,
                         .parent = parent,
                         .count = std::move(count.expression),
                         .count_text = scanner.since(start),
                         .fewest_items = Range{0, INT64_MAX}.nearest(count.least),
                         .most_items = any_value.nearest(count.most)});
  }

  SequenceId add_sequence(const Scanner& scanner, std::size_t start, Sequence sequence) {
    Wide items = sequence.fewest_items;
    for (SequenceId outer = sequence.parent; outer != 0; outer = format_.sequences[outer].parent) {
      items *= format_.sequences[outer].fewest_items;
    }
    fewest_bytes_ += sequence.kind == Sequence::Kind::array ? 2 * items : items;
    if (fewest_bytes_ > max_input_bytes) {
      scanner.fail(start, fmt::format("with this count even the smallest input is larger than {} "
                                      "MiB, the most that gauntlet reads; lower the counts",
                                      max_input_bytes >> 20));
    }
    const SequenceId id = format_.sequences.size();
    format_.sequences[sequence.parent].steps.push_back({Step::Kind::sequence, id});
    format_.sequences.push_back(std::move(sequence));
    return id;
  }

  void add_field(Field field, SequenceId scope) {
    field.sequence = scope;
    format_.sequences[scope].steps.push_back({Step::Kind::field, format_.fields.size()});
    format_.fields.push_back(std::move(field));
  }

  std::vector<FormatLine> lines_;
  std::size_t next_ = 0;
  Format format_;
  Wide fewest_bytes_ = 0;
};

}  // namespace

FormatPtr parse_format(std::string_view text) {
  if (text.size() > max_format_bytes) {
    throw FormatError(1, 1,
                      fmt::format("the format is larger than {} KiB; it should describe the "
                                  "input, not hold one",
                                  max_format_bytes >> 10));
  }
  std::string tidy;
  try {
    tidy = tidy_text(text).text;
  } catch (const IllegalInput& error) {
    throw FormatError(std::max(1, error.violation().line), 1, error.violation().message);
  }
  return std::make_shared<const Format>(FormatParser(tidy).parse());
}

}  // namespace gauntlet
