#include <algorithm>

#include <fmt/format.h>

#include "reference/format/document.hpp"
#include "reference/format/lookahead.hpp"
#include "reference/format/tokens.hpp"
#include "reference/format/walk.hpp"
#include "reference/text/text.hpp"

namespace gauntlet {
namespace {

std::string decimal_places(const Field& field) {
  return fmt::format("{} decimal place{}", field.places, field.places == 1 ? "" : "s");
}

bool has_exact_places(std::string_view word, std::size_t places) {
  if (word.size() < places + 2) return false;
  const std::size_t point = word.size() - places - 1;
  return word[point] == '.' && is_digit(word[point - 1]);
}

class ReadVisitor {
 public:
  ReadVisitor(std::string_view text, Reading& reading)
      : document_(reading.document),
        format_(*document_.format()),
        tokens_(text, reading.quirks, reading.skipped_lines),
        most_values_(text.size() / 2) {}

  std::int64_t value(FieldId id, const Bindings& at) {
    const Field& field = format_.fields[id];
    if (field.is_written()) last_ = &field;
    return document_.column(id).emplace_back(read(field, at));
  }

  void begin(SequenceId id, std::int64_t length, const Bindings& at) {
    const Sequence& sequence = format_.sequences[id];
    for (const Step& step : sequence.steps) {
      if (step.kind != Step::Kind::field || !document_.column(step.id).empty()) continue;
      document_.column(step.id).reserve(std::min<std::size_t>(length, most_values_));
    }
    if (sequence.kind != Sequence::Kind::string || length == 0) return;
    const Field& field = format_.fields[sequence.steps.front().id];
    string_ = field.holds_spaces() ? take_text(field, length)
                                   : take(field, at, field.is_joined ? length : whole);
    if (string_.size() == static_cast<std::size_t>(length)) return;
    const bool is_literal = sequence.count.kind == Expression::Kind::number;
    refuse(fmt::format("{} has length {}, but must have length {}{}", field.name, string_.size(),
                       length, is_literal ? "" : fmt::format(" ({})", sequence.count_text)));
  }

  void mark(const Step& step) {
    if (step.kind == Step::Kind::text) return read_literal(format_.texts[step.id]);
    if (step.kind == Step::Kind::join) return tokens_.join();
    if (tokens_.line_started() && !tokens_.line_is_spent()) {
      refuse(fmt::format("the line should end after {}, but '{}' follows", last_part(),
                         printable_line(tokens_.peek(), 40)));
    }
    tokens_.end_line();
  }

  bool goes_on(SequenceId id, std::int64_t items) {
    return has_another_item(format_, format_.sequences[id], items, tokens_);
  }
  void set_count(FieldId id, std::int64_t items) { document_.column(id).back() = items; }

  int line() const { return tokens_.line(); }

  void expect_end() {
    const std::string_view extra = tokens_.peek();
    if (extra.empty()) return;
    refuse(fmt::format("the input should have ended, but '{}' follows; check the counts above it",
                       printable_line(extra, 40)));
  }

 private:
  static constexpr std::size_t whole = std::string_view::npos;

  std::string last_part() const {
    if (last_ == nullptr) return fmt::format("'{}'", printable_line(last_literal_));
    const Sequence& home = format_.sequences[last_->sequence];
    if (home.kind != Sequence::Kind::array) return last_->name;
    return fmt::format("{} values of {}", home.count_text, last_->name);
  }

  [[noreturn]] void refuse(const std::string& message) const {
    throw IllegalInput({tokens_.line(), message});
  }

  [[noreturn]] void refuse_word(const Field& field, std::string_view word, std::string_view kind,
                                const Bindings& at) const {
    refuse(fmt::format("{} is '{}', but must be {}{}", field.name, printable_line(word, 40), kind,
                       allowed_text(format_, field, at)));
  }

  std::string_view take_word(std::size_t size) {
    if (!tokens_.peek().empty() && tokens_.lacks_a_space()) {
      refuse(fmt::format("a space must come before '{}'", printable_line(tokens_.peek(), 40)));
    }
    return tokens_.take(size);
  }

  void read_literal(const std::string& literal) {
    const std::string_view word = tokens_.peek();
    if (word.empty()) {
      refuse(fmt::format("the {} ends before '{}'", tokens_.line_started() ? "line" : "input",
                         printable_line(literal)));
    }
    if (!word.starts_with(literal)) {
      refuse(fmt::format("'{}' should come next, but '{}' does", printable_line(literal),
                         printable_line(word, 40)));
    }
    last_literal_ = take_word(literal.size());
    last_ = nullptr;
  }

  /// A string that holds spaces. Those beyond its length are left for the end of the line.
  std::string_view take_text(const Field& field, std::size_t length) {
    std::string_view text = tokens_.peek_text(true);
    if (field.is_joined || text.find_first_not_of(" \t", length) == whole)
      text = text.substr(0, length);
    tokens_.take_text(text);
    return text;
  }

  std::string_view take(const Field& field, const Bindings& at) {
    return take(field, at, field.is_joined ? joined_size(field, tokens_.peek()) : whole);
  }

  std::string_view take(const Field& field, const Bindings& at, std::size_t size) {
    const std::string_view word = take_word(size);
    if (!word.empty()) return word;
    if (tokens_.is_blank()) refuse("the input is empty, but must start with " + field.name);
    const Sequence& home = format_.sequences[field.sequence];
    std::string wanted = field.name;
    if ((home.kind == Sequence::Kind::array || home.kind == Sequence::Kind::repeat) &&
        !home.is_open) {
      wanted += fmt::format(" (number {} of {})", at.indexes[field.sequence], home.length(at));
    }
    refuse(fmt::format("the {} ends before {}, which must be {}{}",
                       tokens_.line_started() ? "line" : "input", wanted,
                       home.kind == Sequence::Kind::string ? "a string with each character " : "",
                       allowed_text(format_, field, at)));
  }

  std::int64_t read(const Field& field, const Bindings& at) {
    switch (field.kind) {
      case Field::Kind::number: return read_number(field, at);
      case Field::Kind::word: return read_word(field, at);
      case Field::Kind::character: return read_character(field, at);
      case Field::Kind::length: return read_length(field, at);
      case Field::Kind::choice: return read_choice(field, at);
      // A count is put right once its run has ended.
      default: return field.low.evaluate(at);
    }
  }

  std::int64_t read_number(const Field& field, const Bindings& at) {
    const std::string_view word = take(field, at);
    const ParsedNumber number = parse_number(word, field.places);
    if (!number.value) {
      refuse_word(field, word,
                  field.places == 0
                      ? "a whole number "
                      : fmt::format("a number with at most {}, ", decimal_places(field)),
                  at);
    }
    if (!any_value.contains(*number.value)) refuse_word(field, word, "", at);
    if (field.digits > 0) {
      if (word != value_text(field, static_cast<std::int64_t>(*number.value))) {
        tokens_.note(fmt::format("{} not written with {} digits", field.name, field.digits));
      }
    } else if (number.padded) {
      tokens_.note("a number with a needless sign or leading zeros");
    }
    if (field.places > 0 && !number.padded && !has_exact_places(word, field.places)) {
      tokens_.note(
          fmt::format("{} not written in full, with {}", field.name, decimal_places(field)));
    }
    return static_cast<std::int64_t>(*number.value);
  }

  std::int64_t read_word(const Field& field, const Bindings& at) {
    const std::string_view word = take(field, at);
    const std::vector<std::string>& words = field.words;
    auto found = std::find(words.begin(), words.end(), word);
    if (found == words.end()) {
      const auto alike = [&](const std::string& known) { return equal_ignoring_case(known, word); };
      if (std::count_if(words.begin(), words.end(), alike) != 1) refuse_word(field, word, "", at);
      found = std::find_if(words.begin(), words.end(), alike);
      tokens_.note(fmt::format("{} in {} case", field.name, word > *found ? "lower" : "upper"));
    }
    return found - words.begin();
  }

  std::int64_t read_character(const Field& field, const Bindings& at) const {
    const std::int64_t place = at.indexes[field.sequence];
    const std::string_view character = string_.substr(place - 1, 1);
    const std::size_t found = field.alphabet.find(character.front());
    if (found != std::string::npos) return static_cast<std::int64_t>(found);
    refuse(fmt::format("character {} of {} is '{}', but must be {}", place, field.name,
                       printable_line(character), allowed_text(format_, field, at)));
  }

  /// Where a string may be empty, a blank line is that string and is not skipped.
  std::int64_t read_length(const Field& length, const Bindings& at) {
    const Field& string = *(&length + 1);
    const Range range = length.range(at);
    if (string.holds_spaces()) {
      return std::ssize(spaced_string(format_, string, tokens_.peek_text(!range.contains(0))));
    }
    if (range.contains(0) && tokens_.line_is_spent()) return 0;
    const std::string_view word = tokens_.peek();
    if (word.empty()) take(string, at);
    if (!string.is_joined) return std::ssize(word);
    const std::size_t letters = std::min(word.size(), word.find_first_not_of(string.alphabet));
    return letters == 0 && !range.contains(0)
               ? 1
               : std::min(static_cast<std::int64_t>(letters), range.high);
  }

  std::int64_t read_choice(const Field& choice, const Bindings& at) {
    if (const auto found = alternative_for(format_, choice, tokens_.next_line(true))) return *found;
    if (tokens_.peek().empty()) take(choice, at);
    refuse(fmt::format("the line is '{}', but must be {}",
                       printable_line(tokens_.next_line(true), 40),
                       allowed_text(format_, choice, at)));
  }

  Document& document_;
  const Format& format_;
  Tokens tokens_;
  std::size_t most_values_;
  std::string_view string_;
  const Field* last_ = nullptr;  ///< Null after a literal.
  std::string_view last_literal_;
};

}  // namespace

Reading read_saved(const FormatPtr& format, std::string_view saved) {
  if (saved.size() > max_input_bytes) {
    throw IllegalInput({0, fmt::format("the input is larger than {} MiB, which is the most that "
                                       "gauntlet reads; check that this is the right file",
                                       max_input_bytes >> 20)});
  }
  Reading reading{Document(format)};
  TidyText tidy;
  if (!is_plain_text(saved)) {
    tidy = tidy_text(saved);
    saved = tidy.text;
    reading.quirks = std::move(tidy.quirks);
  }
  ReadVisitor visitor(saved, reading);
  Walk<ReadVisitor, true>(reading.document, visitor).run();
  visitor.expect_end();
  std::stable_sort(reading.quirks.begin(), reading.quirks.end(),
                   [](const auto& one, const auto& other) { return one.line < other.line; });
  return reading;
}

Document read_document(const FormatPtr& format, std::string_view text) {
  return read_saved(format, text).document;
}

}  // namespace gauntlet
