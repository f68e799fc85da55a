#include "reference/format/cell_parser.hpp"

#include <algorithm>
#include <optional>
#include <utility>

#include <fmt/format.h>

#include "reference/format/expression_parser.hpp"
#include "reference/format/lookahead.hpp"
#include "reference/format/parts.hpp"
#include "reference/text/text.hpp"

namespace gauntlet {
namespace {

bool is_cell_rule(std::string_view name) {
  return std::ranges::find(cell_rule_names, name) != cell_rule_names.end();
}

class CellRuleParser {
 public:
  CellRuleParser(Scanner& scanner, Format& format, SequenceId list)
      : scanner_(scanner),
        format_(format),
        list_(list),
        start_(scanner.position()),
        name_(scanner.take_name()) {}

  void parse_after(FieldId id) {
    using enum Constraint::Kind;
    rule_.fields = {id};
    if (name_ == "distinct") return add(unique);
    if (name_ == "symmetric") return add(symmetric);
    if (name_ == "balanced") return add_balanced();
    if (name_ == "trimmed") return add_trimmed();
    if (name_ == "without") return add_without();
    if (name_ == "at") take_place();
    if (name_ == "first" || name_ == "last") set_end(name_ == "first" ? 1 : -1);
    if (name_ == "border" || name_ == "diagonal") expect(is_table(), "a grid or a table");
    take_values(true);
    if (name_ == "border") return add(border);
    if (name_ == "diagonal") return add(diagonal);
    if (name_ == "at" || name_ == "first" || name_ == "last") return add(position);
    add_count();
  }

  void parse_on_repeat() {
    expect(name_ == "once" || name_ == "some" || name_ == "count" || name_ == "matched",
           "a string, a grid, an array or a table");
    const std::string cure =
        fmt::format("write it like {0}(x) {{1 2}} or {0}(\"push\", \"pop\")", name_);
    scanner_.expect("(", cure);
    if (scanner_.sees("\"")) {
      do take_alternative(cure);
      while (scanner_.take(","));
      scanner_.expect(")", cure);
    } else {
      rule_.fields = {take_ruled_field(scanner_, format_)};
      if (!format_.is_within(field().sequence, list_)) {
        fail(fmt::format("{} is not within this repeat; name a field that is", field().name));
      }
      scanner_.expect(")", cure);
      take_values(false);
    }
    add_count();
  }

 private:
  [[noreturn]] void fail(const std::string& message) const { scanner_.fail(start_, message); }
  Field& field() { return format_.fields[rule_.fields[0]]; }
  bool is_table() { return field().sequence != list_; }

  void expect(bool fits, std::string_view what) const {
    if (!fits) fail(fmt::format("{} cannot apply here; put it after {}", name_, what));
  }

  void add(Constraint::Kind kind) {
    rule_.kind = kind;
    rule_.text = scanner_.since(start_);
    format_.sequences[list_].constraints.push_back(rule_);
  }

  Expression take_number() {
    return ExpressionParser(scanner_, format_, format_.sequences[list_].parent)
        .parse_whole()
        .expression;
  }

  void add_count() {
    if (name_ == "matched") {
      if (rule_.values.size() != 2)
        fail("matched takes two values; write it like matched(\"push\", \"pop\")");
      return add(Constraint::Kind::matched);
    }
    if (name_ == "count") {
      rule_.high = rule_.low = take_number();
      if (scanner_.take("..")) rule_.high = take_number();
      return add(Constraint::Kind::count);
    }
    rule_.low.value = 1;
    rule_.high.value = name_ == "once" ? 1 : max_input_items;
    for (const std::int64_t value : std::exchange(rule_.values, {})) {
      rule_.values = {value};
      add(Constraint::Kind::count);
    }
  }

  void take_place() {
    constexpr std::string_view cure = "write at(1, C) after a grid or a table, and else at(N)";
    scanner_.expect("(", cure);
    rule_.low.value = 1;
    if (is_table()) {
      rule_.low = take_number();
      scanner_.expect(",", cure);
    }
    rule_.high = take_number();
    scanner_.expect(")", cure);
  }

  void set_end(std::int64_t column) {
    expect(!is_table(), "a string or an array");
    rule_.low.value = 1;
    rule_.high.value = column;
  }

  void add_trimmed() {
    expect(field().holds_spaces(), "a string that holds spaces, like string(1..99) of [a-z ]");
    for (std::int64_t letter = 0; letter <= field().extent.high; ++letter) {
      if (field().alphabet[letter] != ' ') rule_.values.push_back(letter);
    }
    expect(!rule_.values.empty(), "a string that holds more than spaces");
    for (const std::int64_t column : {1, -1}) {
      set_end(column);
      add(Constraint::Kind::position);
    }
  }

  void add_without() {
    expect(field().kind == Field::Kind::character, "a string or a grid");
    for (const char letter : scanner_.take_quoted("write it like without \"ab\"")) {
      rule_.values.push_back(held_as(std::string(1, letter), false));
    }
    if (rule_.values.empty()) fail("this text is empty; write it like without \"ab\"");
    add(Constraint::Kind::without);
  }

  void add_balanced() {
    expect(!is_table() && field().kind == Field::Kind::character && field().extent.high % 2 == 1,
           "a string of pairs of brackets, like string(2..99) of [()]");
    const Expression& count = format_.sequences[list_].count;
    if (count.kind == Expression::Kind::field &&
        format_.fields[count.value].kind == Field::Kind::length) {
      const Expression parity{.kind = Expression::Kind::remainder,
                              .operands = {count, {.value = 2}}};
      add_condition(format_.fields[count.value],
                    {.kind = Expression::Kind::equal, .operands = {parity, {}}}, "it is even");
    }
    add(Constraint::Kind::balanced);
  }

  void take_alternative(std::string_view cure) {
    const std::string word = scanner_.take_quoted(cure);
    const std::size_t known = rule_.values.size();
    for (FieldId id = 0; id < format_.fields.size(); ++id) {
      const Field& choice = format_.fields[id];
      if (choice.kind != Field::Kind::choice || !format_.is_within(choice.sequence, list_))
        continue;
      for (std::int64_t option = 0; option < std::ssize(choice.words); ++option) {
        if (choice.words[option] != word || (known > 0 && rule_.fields[0] != id)) continue;
        rule_.fields = {id};
        rule_.values.push_back(option);
      }
    }
    if (rule_.values.size() != known + 1) {
      fail(fmt::format(
          "\"{}\" must start exactly one alternative of this repeat's 'one of'; check its spelling",
          printable_line(word)));
    }
  }

  void take_values(bool may_add_marks) {
    if (field().kind != Field::Kind::character) {
      for (const std::string& word : scanner_.take_words())
        rule_.values.push_back(held_as(word, may_add_marks));
      return;
    }
    for (const char letter : scanner_.take_alphabet()) {
      rule_.values.push_back(held_as(std::string(1, letter), may_add_marks));
    }
  }

  /// How the field holds a value. One that its bounds leave out becomes a mark.
  std::int64_t held_as(const std::string& text, bool may_add_mark) {
    Field& cells = field();
    std::int64_t value = 0;
    if (cells.kind == Field::Kind::number) {
      const std::optional<Wide> number = parse_number(text, cells.places).value;
      if (!number || !any_value.contains(*number)) {
        fail(fmt::format("'{}' is not a number that {} can hold; write it like {{1 2}}",
                         printable_line(text), cells.name));
      }
      value = static_cast<std::int64_t>(*number);
    } else if (cells.kind == Field::Kind::word) {
      value = std::ranges::find(cells.words, text) - cells.words.begin();
      if (value == std::ssize(cells.words)) cells.words.push_back(text);
    } else {
      if (cells.alphabet.find(text) == std::string::npos) cells.alphabet += text;
      value = static_cast<std::int64_t>(cells.alphabet.find(text));
    }
    if (cells.extent.contains(value) || cells.is_mark(value)) return value;
    if (!may_add_mark) {
      fail(fmt::format("{} is never '{}'; name a value that it can have", cells.name,
                       printable_line(text)));
    }
    return cells.marks.emplace_back(value);
  }

  Scanner& scanner_;
  Format& format_;
  SequenceId list_;
  std::size_t start_;
  std::string_view name_;
  Constraint rule_;
};

}  // namespace

bool parse_cell_rule(Scanner& scanner, Format& format, SequenceId list, FieldId field,
                     bool takes_distinct) {
  const std::string_view name = scanner.peek_name();
  if (!is_cell_rule(name) && !(takes_distinct && name == "distinct")) return false;
  CellRuleParser(scanner, format, list).parse_after(field);
  return true;
}

bool parse_lone_once(Scanner& scanner, Format& format, SequenceId list, FieldId field) {
  const std::size_t start = scanner.position();
  if (!scanner.take_word("once")) return false;
  const std::string marks = scanner.take_alphabet();
  const bool is_in_array =
      format.sequences[format.sequences[list].parent].kind == Sequence::Kind::array;
  if (is_cell_rule(scanner.peek_name()) || (!is_in_array && scanner.peek_name() == "distinct")) {
    scanner.rewind(start);
    return false;
  }
  std::string& alphabet = format.fields[field].alphabet;
  std::erase_if(alphabet, [&](char c) { return marks.find(c) != std::string::npos; });
  if (alphabet.empty()) {
    scanner.fail(start, "no character is left to fill the rest; write [.#] once [S]");
  }
  const std::int64_t first = std::ssize(alphabet);
  alphabet += marks;
  list_options(format.fields[field], alphabet.size());
  format.sequences[list].constraints.push_back({.kind = Constraint::Kind::once,
                                                .fields = {field},
                                                .low = {.value = first},
                                                .high = {.value = std::ssize(alphabet) - 1},
                                                .text = scanner.since(start)});
  return true;
}

bool parse_repeat_cell_rule(Scanner& scanner, Format& format, SequenceId repeat) {
  if (!is_cell_rule(scanner.peek_name())) return false;
  CellRuleParser(scanner, format, repeat).parse_on_repeat();
  return true;
}

}  // namespace gauntlet
