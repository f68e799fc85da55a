#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "reference/format/constraint_parser.hpp"
#include "reference/format/document.hpp"
#include "reference/format/expression_parser.hpp"
#include "reference/format/line_parser.hpp"
#include "reference/format/parts.hpp"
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

class FormatParser {
 public:
  explicit FormatParser(std::string_view text) : lines_(format_lines(text)) {}

  Format parse() && {
    if (!lines_.empty()) take_version();
    if (next_ == lines_.size()) {
      throw FormatError(
          1, 1,
          "the format is empty; describe each line of input, like N: 1..100, or write: no input");
    }
    format_.sequences.emplace_back();
    if (Scanner only = lines_[next_].scanner; only.take_word("no") && only.take_word("input") &&
                                              only.at_end() && next_ + 1 == lines_.size()) {
      return std::move(format_);
    }
    parse_block(0, 0);
    if (next_ < lines_.size()) fail_indent();
    return std::move(format_);
  }

 private:
  /// Takes the word that starts a statement, unless it is the name of a field here.
  static bool take_keyword(Scanner& scanner, std::string_view word) {
    const std::size_t start = scanner.position();
    if (scanner.take_word(word) && !scanner.sees(":") && !scanner.sees("[")) return true;
    scanner.rewind(start);
    return false;
  }

  void take_version() {
    Scanner& scanner = lines_[0].scanner;
    if (!take_keyword(scanner, "version")) return;
    const std::size_t start = scanner.position();
    const std::string digits = scanner.take_digits();
    if (digits.size() != 1 || digits[0] - '0' > format_version || !scanner.at_end()) {
      scanner.fail(start, fmt::format("this gauntlet reads formats up to version {}; upgrade it",
                                      format_version));
    }
    ++next_;
  }

  [[noreturn]] void fail_indent() {
    Scanner& scanner = lines_[next_].scanner;
    scanner.fail(scanner.position(),
                 "this line is indented unlike those before it; line it up with its block");
  }

  /// Calls `parse` for each line of the block that starts at the next one.
  template <typename Parse>
  void for_each_line(Parse parse) {
    const std::size_t indent = lines_[next_].indent;
    while (next_ < lines_.size() && lines_[next_].indent >= indent) {
      if (lines_[next_].indent > indent) fail_indent();
      parse(lines_[next_++].scanner);
    }
  }

  void parse_block(SequenceId scope, int depth) {
    for_each_line([&](Scanner& scanner) {
      if (has_ended_) {
        scanner.fail(scanner.position(),
                     "nothing can follow the end of the input; remove this line, or end the repeat "
                     "above it at a line, like until \"0\"");
      }
      if (take_keyword(scanner, "repeat")) return parse_repeat(scanner, scope, depth);
      if (take_keyword(scanner, "if")) return parse_if(scanner, scope, depth);
      if (take_keyword(scanner, "one")) return parse_alternatives(scanner, scope, depth);
      parse_line(scanner, format_, scope);
    });
  }

  /// Checks that the line just taken has a block below it.
  void expect_block(Scanner& scanner, int depth, std::string_view cure) {
    if (depth == max_repeat_depth) {
      scanner.rewind(0);
      scanner.fail(scanner.position(),
                   fmt::format("blocks nest at most {} deep; remove a level", depth));
    }
    if (next_ == lines_.size() || lines_[next_].indent <= lines_[next_ - 1].indent) {
      scanner.fail(scanner.position(), fmt::format("this has no block below it; {}", cure));
    }
  }

  static void expect_colon(Scanner& scanner, std::string_view cure) {
    scanner.expect(":", cure);
    if (!scanner.at_end()) scanner.fail_expecting("the end of the line", cure);
  }

  void parse_repeat(Scanner& scanner, SequenceId scope, int depth) {
    constexpr std::string_view open_cure =
        "write repeat 1..100 until \"0 0\": or repeat 1..100 until end:, or read a count first, "
        "like N: 1..100, and write repeat N:";
    if (!format_.find("until") && scanner.peek_name() == "until") {
      scanner.fail_expecting("how many rounds there may be", open_cure);
    }
    const SequenceId repeat =
        add_run(scanner, format_, Sequence::Kind::repeat, scope, "the number of rounds");
    const bool is_open = format_.sequences[repeat].is_open;
    const std::size_t until = scanner.position();
    if (scanner.take_word("until") != is_open) {
      scanner.fail(until, fmt::format("a range of rounds and until go together; {}", open_cure));
    }
    std::optional<std::string> sentinel;
    if (is_open && !scanner.take_word("end")) sentinel = scanner.take_quoted(open_cure);
    if (is_open && !sentinel && format_.list_around(scope) != 0) {
      scanner.fail(
          until,
          "the input ends only once; end a repeat within another at a line, like until \"0\"");
    }
    constexpr std::string_view cure = "write 'repeat N:' and indent the lines to repeat below it";
    expect_block(scanner, depth, cure);
    parse_block(repeat, depth + 1);
    parse_repeat_constraints(scanner, format_, repeat);
    expect_colon(scanner, cure);
    has_ended_ = is_open && !sentinel;
    if (!sentinel) return;
    add_literal(scanner, until, format_, format_.sequences[scope].steps, *sentinel);
    format_.sequences[scope].steps.push_back({Step::Kind::end_of_line});
    format_.sequences[repeat].ending = std::move(sentinel);
  }

  SequenceId add_branch(SequenceId scope, Expression condition, std::string text) {
    return add_sequence(format_, {.kind = Sequence::Kind::branch,
                                  .parent = scope,
                                  .count = std::move(condition),
                                  .count_text = std::move(text),
                                  .fewest_items = 0});
  }

  void parse_if(Scanner& scanner, SequenceId scope, int depth) {
    constexpr std::string_view cure = "write 'if N > 0:' and indent the lines that depend on it";
    const std::size_t indent = lines_[next_ - 1].indent;
    const std::size_t start = scanner.position();
    const Expression condition = ExpressionParser(scanner, format_, scope).parse_condition();
    const std::string text = scanner.since(start);
    expect_colon(scanner, cure);
    expect_block(scanner, depth, cure);
    parse_block(add_branch(scope, condition, text), depth + 1);

    if (next_ == lines_.size() || lines_[next_].indent != indent) return;
    Scanner other = lines_[next_].scanner;
    if (!other.take_word("else") || !other.take(":") || !other.at_end()) return;
    ++next_;
    const bool had_ended = std::exchange(has_ended_, false);
    expect_block(other, depth, cure);
    parse_block(add_branch(scope, {.kind = Expression::Kind::equal, .operands = {condition, {}}},
                           "not " + text),
                depth + 1);
    has_ended_ = has_ended_ || had_ended;
  }

  void parse_alternatives(Scanner& scanner, SequenceId scope, int depth) {
    constexpr std::string_view cure = "write 'one of:' and indent one line for each alternative";
    if (!scanner.take_word("of")) scanner.fail_expecting("'of'", cure);
    expect_colon(scanner, cure);
    expect_block(scanner, depth, cure);
    const FieldId choice =
        add_field(format_, {.name = "the kind of line", .kind = Field::Kind::choice}, scope);
    format_.can_misread = true;
    std::vector<std::string> words;
    for_each_line([&](Scanner& line) {
      const Expression chosen{.kind = Expression::Kind::equal,
                              .operands = {value_of(choice), {.value = std::ssize(words)}}};
      const SequenceId branch = add_branch(scope, chosen, "one of");
      const std::size_t start = line.position();
      const std::string name(line.peek_name());
      parse_line(line, format_, branch);
      const Step& first = format_.sequences[branch].steps.front();
      words.push_back(first.kind == Step::Kind::text ? format_.texts[first.id] : name);
      std::string& listed = format_.fields[choice].bounds_text;
      listed += (listed.empty() ? "" : " | ") + line.since(start);
    });
    list_options(format_.fields[choice], words.size());
    format_.fields[choice].words = std::move(words);
  }

  std::vector<FormatLine> lines_;
  std::size_t next_ = 0;
  Format format_;
  bool has_ended_ = false;  ///< Whether a repeat has run to the end of the input.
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
