#include "reference/format/line_parser.hpp"

#include <algorithm>
#include <optional>
#include <utility>

#include <fmt/format.h>

#include "reference/format/cell_parser.hpp"
#include "reference/format/constraint_parser.hpp"
#include "reference/format/expression_parser.hpp"
#include "reference/format/parts.hpp"

namespace gauntlet {
namespace {

class LineParser {
 public:
  LineParser(Scanner& scanner, Format& format, SequenceId scope)
      : scanner_(scanner),
        format_(format),
        scope_(scope),
        first_field_(format.fields.size()),
        first_step_(steps().size()) {}

  void parse() {
    for (bool goes_on = true; goes_on;) {
      const bool is_literal = scanner_.sees("\"");
      if (is_literal) {
        parse_literal();
      } else if (parse_field()) {
        return;
      }
      goes_on = scanner_.take(",");
      if (goes_on || scanner_.at_end()) continue;
      if (!is_literal && !scanner_.sees("\"")) {
        scanner_.fail_expecting(
            "',' or the end of the line",
            "put a comma between fields, and a rule such as distinct only after "
            "an array or on a repeat");
      }
      goes_on = is_joined_ = true;
      if (!(is_literal && literal_.ends_with(' ')) && !scanner_.sees("\" ")) {
        steps().push_back({Step::Kind::join});
      }
    }
    steps().push_back({Step::Kind::end_of_line});
    finish();
  }

 private:
  std::vector<Step>& steps() { return format_.sequences[scope_].steps; }

  void finish() {
    for (FieldId id = first_field_; id < format_.fields.size(); ++id) {
      Field& field = format_.fields[id];
      field.is_joined = is_joined_ && id != last_text_;
      format_.can_misread = format_.can_misread || is_joined_ || field.holds_spaces();
    }
  }

  void parse_literal() {
    const std::size_t start = scanner_.position();
    literal_ = scanner_.take_quoted("");
    const std::size_t first_word = format_.texts.size();
    add_literal(scanner_, start, format_, steps(), literal_);
    if (first_word == format_.texts.size()) return;
    if (open_array_) format_.sequences[*open_array_].ending = format_.texts[first_word];
    open_array_.reset();
    last_text_.reset();
  }

  /// True when the field is a grid or a table, which ends its own lines.
  bool parse_field() {
    const std::size_t name_start = scanner_.position();
    if (open_array_ || last_text_) {
      scanner_.fail(name_start,
                    "nothing shows where the field before this one ends; put a literal between "
                    "them, like \";\", or give that one a count");
    }
    Field field{.name = take_new_name()};
    SequenceId home = scope_;
    const bool is_array = scanner_.take("[");
    if (is_array) {
      home = add_run(scanner_, format_, Sequence::Kind::array, scope_,
                     "the number of values of " + field.name);
      scanner_.expect("]", "write an array like a[N]: 1..100");
      if (format_.sequences[home].is_open) open_array_ = home;
    }
    scanner_.expect(":", scanner_.sees("[") ? "for a table, write a: table(N, M) of 1..9"
                                            : "write a field like N: 1..100");
    const std::size_t start = scanner_.position();
    if (const bool is_grid = take_kind("grid"); is_grid || take_kind("table")) {
      if (is_array) scanner_.fail(start, "this is not an array; write g: grid(R, C) of [.#]");
      const bool is_first = steps().size() == first_step_;
      parse_table(std::move(field), is_grid);
      if (!is_first || !scanner_.at_end()) {
        scanner_.fail(name_start, "this takes whole lines of input; give it a line of its own");
      }
      finish();
      return true;
    }
    if (take_kind("string")) {
      parse_string(std::move(field), home, start);
    } else if (take_kind("permutation")) {
      if (!is_array) scanner_.fail(start, "a permutation is an array; write p[N]: permutation");
      add_permutation(std::move(field), home);
    } else {
      parse_value(std::move(field), home);
    }
    if (is_array) parse_list_rules(home, home);
    return false;
  }

  /// Takes a word of the language, unless it is the name of a number here.
  bool take_kind(std::string_view word) {
    const auto field = format_.find(word);
    return !(field && format_.fields[*field].kind == Field::Kind::number) &&
           scanner_.take_word(word);
  }

  /// The name of a field within a branch that has ended is free again.
  bool is_in_use(std::string_view name) const {
    const std::optional<FieldId> field = format_.find(name);
    if (!field) return false;
    for (SequenceId home = format_.fields[*field].sequence; !format_.is_within(scope_, home);
         home = format_.sequences[home].parent) {
      if (format_.sequences[home].kind == Sequence::Kind::branch) return false;
    }
    return true;
  }

  std::string take_new_name() {
    const std::size_t start = scanner_.position();
    const std::string_view name = scanner_.take_name();
    if (name.empty()) scanner_.fail_expecting("a name", "write a field like N: 1..100");
    if (is_in_use(name)) {
      scanner_.fail(
          start,
          fmt::format("{0} is already a field; give this one another name, like {0}2", name));
    }
    if (format_.fields.size() >= max_format_fields) {
      scanner_.fail(start, fmt::format("a format has at most {} fields; use an array, like a[N]",
                                       max_format_fields));
    }
    return std::string(name);
  }

  /// A number or a word.
  void parse_value(Field field, SequenceId home) {
    if (const std::size_t start = scanner_.position(); scanner_.sees("{")) {
      field.kind = Field::Kind::word;
      field.words = scanner_.take_words();
      field.bounds_text = scanner_.since(start);
      list_options(field, field.words.size());
    } else {
      parse_bounds(scanner_, format_, field, home);
      if (scanner_.take_word("digits")) parse_digits(field);
    }
    const FieldId id = add_field(format_, std::move(field), home);
    if (scanner_.take_word("where")) parse_condition(id);
  }

  void parse_digits(Field& field) {
    const std::size_t start = scanner_.position();
    const std::string digits = scanner_.take_digits();
    field.digits = digits.empty() || digits.size() > 2 ? 0 : std::stoi(digits);
    if (field.digits == 0 || field.places > 0 || field.extent.low < 0 ||
        field.extent.high >= calculate(Expression::Kind::power, 10, field.digits)) {
      scanner_.fail(start,
                    "digits pads a whole number from 0 up to a width that holds it; write it like "
                    "0..59 digits 2");
    }
  }

  void parse_condition(FieldId id) {
    const std::size_t start = scanner_.position();
    const Expression condition =
        ExpressionParser(scanner_, format_, format_.fields[id].sequence).parse_condition();
    add_condition(format_.fields[id], condition, scanner_.since(start));
  }

  void add_permutation(Field field, SequenceId id) {
    Sequence& array = format_.sequences[id];
    if (array.is_open) {
      scanner_.fail(scanner_.position(),
                    "a permutation has a count; read it first, like N: 1..100");
    }
    field.low.value = 1;
    field.high = array.count;
    field.extent = {1, std::max<std::int64_t>(1, array.most_items)};
    field.bounds_text = "1.." + array.count_text;
    array.constraints.push_back({.fields = {format_.fields.size()}, .text = "permutation"});
    add_field(format_, std::move(field), id);
  }

  /// The rules after an array or a table, of which `row` is the array itself or one row.
  void parse_list_rules(SequenceId list, SequenceId row) {
    const FieldId field = format_.fields.size() - 1;
    const bool has_cells = format_.fields[field].sequence == row;
    while (!scanner_.peek_name().empty()) {
      if (scanner_.take_word("sep")) {
        parse_separator(row);
      } else if (!has_cells || !parse_cell_rule(scanner_, format_, list, field, list != row)) {
        parse_constraint(scanner_, format_, list, field);
      }
    }
  }

  void parse_separator(SequenceId array) {
    const std::size_t start = scanner_.position();
    const std::string text = scanner_.take_quoted("write it like sep \",\"");
    std::vector<Step> separator;
    if (!text.starts_with(' ')) separator.push_back({Step::Kind::join});
    add_literal(scanner_, start, format_, separator, text);
    if (!text.ends_with(' ')) separator.push_back({Step::Kind::join});
    format_.sequences[array].separator = std::move(separator);
    is_joined_ = true;
  }

  void parse_table(Field field, bool is_grid) {
    constexpr std::string_view cure =
        "write it like g: grid(R, C) of [.#] or t: table(R, C) of 0..9";
    scanner_.expect("(", cure);
    const SequenceId rows = add_run(scanner_, format_, Sequence::Kind::repeat, scope_);
    scanner_.expect(",", cure);
    const SequenceId row =
        add_run(scanner_, format_, is_grid ? Sequence::Kind::string : Sequence::Kind::array, rows);
    format_.sequences[rows].steps.push_back({Step::Kind::end_of_line});
    if (is_grid) {
      parse_letters(std::move(field), row, rows, true);
    } else {
      expect_of(cure);
      parse_value(std::move(field), row);
      parse_list_rules(rows, row);
    }
  }

  void expect_of(std::string_view cure) {
    scanner_.expect(")", cure);
    if (!scanner_.take_word("of")) scanner_.fail_expecting("'of'", cure);
  }

  void parse_string(Field field, SequenceId home, std::size_t start) {
    scanner_.expect("(", "write a string like s: string(1..100) of [a-z]");
    const FieldId length = format_.fields.size();
    const SequenceId string =
        add_run(scanner_, format_, Sequence::Kind::string, home, "the length of " + field.name);
    const bool ranges = format_.fields.size() > length;
    const bool is_in_array = home != scope_;
    parse_letters(std::move(field), string, string, !is_in_array);
    if (ranges && scanner_.take_word("where")) parse_condition(length);
    if (ranges && format_.sequences[string].fewest_items == 0 &&
        (is_in_array || scanner_.sees(","))) {
      scanner_.fail(start,
                    "an empty string cannot be seen before another value; put it last on "
                    "its line, or let its length start at 1");
    }
    if (!format_.fields.back().holds_spaces()) return;
    if (is_in_array) {
      scanner_.fail(start, "the strings of an array hold no space; put each on a line of a repeat");
    }
    if (ranges) last_text_ = format_.fields.size() - 1;
    is_joined_ = is_joined_ || !scanner_.at_end();
  }

  /// From the end of a string's length on. Its rules are about `list`: the string, or its grid.
  void parse_letters(Field field, SequenceId string, SequenceId list, bool takes_distinct) {
    expect_of("end it with its alphabet, like (N) of [a-z]");
    const std::size_t start = scanner_.position();
    field.kind = Field::Kind::character;
    field.alphabet = scanner_.take_alphabet();
    list_options(field, field.alphabet.size());
    const FieldId id = add_field(format_, std::move(field), string);
    if (!parse_lone_once(scanner_, format_, list, id)) {
      while (parse_cell_rule(scanner_, format_, list, id, takes_distinct)) continue;
    }
    format_.fields[id].bounds_text = scanner_.since(start);
  }

  Scanner& scanner_;
  Format& format_;
  SequenceId scope_;
  FieldId first_field_;
  std::size_t first_step_;
  std::string literal_;                   ///< The latest.
  std::optional<SequenceId> open_array_;  ///< One that no literal has followed yet.
  std::optional<FieldId> last_text_;      ///< Likewise, a string with spaces and no stated length.
  bool is_joined_ = false;
};

}  // namespace

void parse_line(Scanner& scanner, Format& format, SequenceId scope) {
  LineParser(scanner, format, scope).parse();
}

}  // namespace gauntlet
