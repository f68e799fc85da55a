#include "reference/format/scanner.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "reference/format/format.hpp"
#include "reference/text/text.hpp"

namespace gauntlet {
namespace {

bool is_name_character(char c) {
  return c == '_' || ('a' <= c && c <= 'z') || ('A' <= c && c <= 'Z') || is_digit(c);
}

/// Whether the digit at `at` comes straight after a digit and a comma, as in 100,000.
bool follows_a_digit_comma(std::string_view text, std::size_t at) {
  return at >= 2 && at < text.size() && is_digit(text[at - 2]) && text[at - 1] == ',' &&
         is_digit(text[at]);
}

}  // namespace

std::size_t Scanner::position() {
  while (peek() == ' ' || peek() == '\t') ++position_;
  return position_;
}

std::string Scanner::since(std::size_t start) const {
  const std::string_view taken = text_.substr(start, position_ - start);
  return printable_line(taken.substr(0, taken.find_last_not_of(" \t") + 1));
}

char Scanner::peek(std::size_t ahead) const {
  return position_ + ahead < text_.size() ? text_[position_ + ahead] : '\0';
}

bool Scanner::at_end() { return position() == text_.size() || peek() == '#'; }

bool Scanner::sees(std::string_view symbol) { return text_.substr(position()).starts_with(symbol); }

bool Scanner::take(std::string_view symbol) {
  if (!sees(symbol)) return false;
  position_ += symbol.size();
  return true;
}

void Scanner::expect(std::string_view symbol, std::string_view cure) {
  if (!take(symbol)) fail_expecting(fmt::format("'{}'", symbol), cure);
}

std::string_view Scanner::peek_name() {
  position();
  if (is_digit(peek())) return {};
  std::size_t length = 0;
  while (is_name_character(peek(length))) ++length;
  return text_.substr(position_, length);
}

std::string_view Scanner::take_name() {
  const std::string_view name = peek_name();
  position_ += name.size();
  return name;
}

bool Scanner::take_word(std::string_view word) { return peek_name() == word && take(word); }

std::string Scanner::take_digits() {
  std::string digits;
  for (; is_digit(peek()) || (peek() == '_' && is_digit(peek(1))); ++position_) {
    if (peek() != '_') digits += peek();
  }
  return digits;
}

std::string Scanner::take_quoted(std::string_view cure) {
  const std::size_t start = position();
  expect("\"", cure);
  std::string text;
  for (; peek() != '"'; ++position_) {
    if (peek() == '\\' && (peek(1) == '"' || peek(1) == '\\')) ++position_;
    if (position_ == text_.size()) fail(start, "this quote is never closed; end the text with \"");
    if (peek() == '\t') fail(position_, "an input holds no tab; write a space");
    text += peek();
  }
  ++position_;
  return text;
}

std::vector<std::string> Scanner::take_words() {
  const std::size_t start = position();
  expect("{", "write a choice like {L R}");
  std::vector<std::string> words;
  while (!take("}")) {
    const std::size_t at = position();
    if (at == text_.size()) fail(start, "this '{' is never closed; end the choice with '}'");
    position_ = std::min(text_.find_first_of(" \t}", at), text_.size());
    std::string word(text_.substr(at, position_ - at));
    if (word.size() > 1 && word.back() == ',') word.pop_back();
    if (word.size() > 2 && (word[0] == '"' || word[0] == '\'') && word.back() == word[0]) {
      fail(at, "the words of a choice take no quotes; write it like {L R}");
    }
    if (std::find(words.begin(), words.end(), word) != words.end()) {
      fail(at, fmt::format("'{}' is listed twice; remove one", printable_line(word)));
    }
    words.push_back(std::move(word));
  }
  if (words.empty()) fail(start, "this choice is empty; list its words, like {L R}");
  if (words.size() == 1 && words[0].size() > 2 &&
      words[0].find_first_of(",|") != std::string::npos) {
    fail(start, "spaces part the words of a choice; write it like {L R}");
  }
  return words;
}

char Scanner::take_alphabet_character(std::size_t start) {
  if (peek() == '\\') ++position_;
  if (position_ == text_.size()) fail(start, "this '[' is never closed; end the alphabet with ']'");
  const char character = peek();
  if (character < ' ' || character > '~') {
    fail(position_, "an alphabet holds only spaces and visible ASCII; write one like [a-z.#]");
  }
  ++position_;
  return character;
}

std::string Scanner::take_alphabet() {
  const std::size_t start = position();
  expect("[", "write an alphabet like [a-z] or [.#]");
  if (peek() == '^' && peek(1) != ']') {
    fail(position_,
         "an alphabet cannot leave characters out; list those allowed, and write \\^ for a "
         "leading ^");
  }
  std::string alphabet;
  std::vector<std::size_t> commas;
  std::vector<std::size_t> spaces;
  std::size_t items = 0;
  for (; peek() != ']'; ++items) {
    const std::size_t at = position_;
    if (items > 0 && peek(1) != ']') {
      if (peek() == ',') commas.push_back(at);
      if (peek() == ' ') spaces.push_back(at);
    }
    const char first = take_alphabet_character(start);
    char last = first;
    if (is_name_character(first) && peek() == '-' && is_name_character(peek(1))) {
      ++position_;
      last = take_alphabet_character(start);
      if (last < first) {
        fail(at, fmt::format("{0}-{1} runs backwards; write {1}-{0}", first, last));
      }
    }
    for (char character = first; character <= last; ++character) {
      if (alphabet.find(character) == std::string::npos) alphabet += character;
    }
  }
  ++position_;
  for (const std::vector<std::size_t>& slips : {commas, spaces}) {
    if (slips.size() > 1 || (slips.size() == 1 && items == 3)) {
      fail(slips.front(),
           "nothing parts the characters of an alphabet; write it like [ab], and put a comma or "
           "a space that it holds last");
    }
  }
  if (alphabet.empty()) fail(start, "this alphabet is empty; list its characters, like [a-z]");
  return alphabet;
}

void Scanner::fail(std::size_t position, const std::string& message) const {
  const auto starts_a_character = [](char byte) { return (byte & 0xC0) != 0x80; };
  const std::string_view before = text_.substr(0, position);
  const auto column = std::count_if(before.begin(), before.end(), starts_a_character) + 1;
  throw FormatError(line_, static_cast<int>(column), message);
}

void Scanner::fail_expecting(std::string_view what, std::string_view cure) {
  if (sees("//") || sees("/*")) {
    fail(position_, "a comment starts with #, and one / divides; write either of those");
  }
  if (follows_a_digit_comma(text_, position_) || follows_a_digit_comma(text_, position_ + 1)) {
    fail(position_, "a number holds no comma; write it like 100000, 100_000 or 0.5");
  }
  std::string found = "the end of the line";
  if (!at_end()) {
    const std::string_view rest = text_.substr(position_);
    found = fmt::format("'{}'", printable_line(rest.substr(0, rest.find_first_of(" \t")), 20));
  }
  fail(position_, fmt::format("expected {}, but found {}; {}", what, found, cure));
}

}  // namespace gauntlet
