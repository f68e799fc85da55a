#include <algorithm>

#include <fmt/format.h>

#include "reference/format/document.hpp"
#include "reference/format/tokens.hpp"
#include "reference/format/walk.hpp"
#include "reference/text/text.hpp"

namespace gauntlet {
namespace {

std::string decimal_places(const Field& field) {
  return fmt::format("{} decimal place{}", field.places, field.places == 1 ? "" : "s");
}

struct ParsedNumber {
  std::optional<Wide> value;  ///< Scaled. One beyond 64 bits stays beyond them, but is not exact.
  bool padded = false;        ///< Written with a plus sign, leading zeros, or as minus zero.
};

ParsedNumber parse_number(std::string_view word, int places) {
  const bool negative = word.front() == '-';
  const bool plus = word.front() == '+';
  if (negative || plus) word.remove_prefix(1);
  const auto shifted = [](Wide value, int digit) {
    return value >> 64 == 0 ? value * 10 + digit : value;
  };

  Wide value = 0;
  std::size_t at = 0;
  for (; at < word.size() && is_digit(word[at]); ++at) value = shifted(value, word[at] - '0');
  const std::size_t whole_digits = at;
  if (places > 0 && at < word.size() && word[at] == '.') {
    for (++at; at < word.size() && is_digit(word[at]); ++at, --places) {
      if (places > 0) value = shifted(value, word[at] - '0');
      if (places <= 0 && word[at] != '0') return {};
    }
  }
  if (at < word.size() || (whole_digits == 0 && word.size() < 2)) return {};
  for (; places > 0; --places) value = shifted(value, 0);
  return {negative ? -value : value,
          plus || (negative && value == 0) || (whole_digits > 1 && word.front() == '0')};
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
    last_ = &field;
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
    string_ = take(field, at);
    if (string_.size() == static_cast<std::size_t>(length)) return;
    const bool is_literal = sequence.count.kind == Expression::Kind::number;
    refuse(fmt::format("{} has length {}, but must have length {}{}", field.name, string_.size(),
                       length, is_literal ? "" : fmt::format(" ({})", sequence.count_text)));
  }

  void end_line() {
    if (tokens_.line_started() && !tokens_.line_is_spent()) {
      const Sequence& home = format_.sequences[last_->sequence];
      refuse(fmt::format(
          "the line should end after {}{}, but '{}' follows",
          home.kind == Sequence::Kind::array ? fmt::format("{} values of ", home.count_text) : "",
          last_->name, printable_line(tokens_.peek(), 40)));
    }
    tokens_.end_line();
  }

  int line() const { return tokens_.line(); }

  void expect_end() {
    const std::string_view extra = tokens_.peek();
    if (extra.empty()) return;
    refuse(fmt::format("the input should have ended, but '{}' follows; check the counts above it",
                       printable_line(extra, 40)));
  }

 private:
  [[noreturn]] void refuse(const std::string& message) const {
    throw IllegalInput({tokens_.line(), message});
  }

  [[noreturn]] void refuse_word(const Field& field, std::string_view word, std::string_view kind,
                                const Bindings& at) const {
    refuse(fmt::format("{} is '{}', but must be {}{}", field.name, printable_line(word, 40), kind,
                       allowed_text(format_, field, at)));
  }

  std::string_view take(const Field& field, const Bindings& at) {
    const std::string_view word = tokens_.take();
    if (!word.empty()) return word;
    if (tokens_.is_blank()) refuse("the input is empty, but must start with " + field.name);
    const Sequence& home = format_.sequences[field.sequence];
    std::string wanted = field.name;
    if (home.kind == Sequence::Kind::array || home.kind == Sequence::Kind::repeat) {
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
      default: return read_length(field, at);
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
    if (number.padded) tokens_.note("a number with a needless sign or leading zeros");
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
    if (length.range(at).contains(0) && tokens_.line_is_spent()) return 0;
    if (tokens_.peek().empty()) take(*(&length + 1), at);
    return static_cast<std::int64_t>(tokens_.peek().size());
  }

  Document& document_;
  const Format& format_;
  Tokens tokens_;
  std::size_t most_values_;
  std::string_view string_;
  const Field* last_ = nullptr;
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
