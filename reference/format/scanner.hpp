#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace gauntlet {

/// Reads one line of an `input.format`, skipping spaces before each thing that it takes.
class Scanner {
 public:
  Scanner(std::string_view text, int line) : text_(text), line_(line) {}

  /// Where the next thing starts.
  std::size_t position();
  void rewind(std::size_t position) { position_ = position; }
  /// What was taken from `start` on.
  std::string since(std::size_t start) const;

  /// Whether only a comment, or nothing, is left.
  bool at_end();
  bool sees(std::string_view symbol);
  bool take(std::string_view symbol);
  /// Takes `symbol`, or fails with `cure`.
  void expect(std::string_view symbol, std::string_view cure);

  /// The name that comes next, or nothing.
  std::string_view peek_name();
  std::string_view take_name();
  bool take_word(std::string_view word);
  /// Digits, with any underscores between them dropped. It skips no spaces.
  std::string take_digits();
  /// The character `ahead` places on, or a zero byte. It skips no spaces.
  char peek(std::size_t ahead = 0) const;

  /// Takes `"text"`, or fails with `cure`.
  std::string take_quoted(std::string_view cure);
  /// Takes `{N E S W}`.
  std::vector<std::string> take_words();
  /// Takes `[a-z0-9]`, and gives each character once, in the order written.
  std::string take_alphabet();

  [[noreturn]] void fail(std::size_t position, const std::string& message) const;
  /// Fails here with "expected <what>, but found ...; <cure>".
  [[noreturn]] void fail_expecting(std::string_view what, std::string_view cure);

 private:
  char take_alphabet_character(std::size_t start);

  std::string_view text_;
  int line_;
  std::size_t position_ = 0;
};

}  // namespace gauntlet
