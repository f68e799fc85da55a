#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

#include "reference/text/violation.hpp"

namespace gauntlet {

/// Records a quirk, unless one with the same message is recorded already.
void note_quirk(std::vector<Violation>& quirks, int line, std::string_view message);

/// Splits tidy text into lines and words, and notes any spacing that is not the clean form.
class Tokens {
 public:
  /// `text` is empty or ends in a newline. `skipped` is filled as Reading::skipped_lines.
  Tokens(std::string_view text, std::vector<Violation>& quirks, std::vector<int>& skipped)
      : text_(text), quirks_(quirks), skipped_(skipped) {}

  /// The next word of this line, or nothing at its end. A line's first word may follow blank lines.
  std::string_view peek();
  /// Takes the next word, or only its first `size` bytes.
  std::string_view take(std::size_t size = std::string_view::npos);
  /// Says that no space belongs before the next word.
  void join() { joined_ = started_; }
  /// Whether the word that was peeked touches the last one, although a space belongs between.
  bool lacks_a_space() const { return started_ && !spaced_ && !joined_; }

  /// The rest of this line as it stands, after the one space that belongs before it.
  std::string_view peek_text(bool skips_empty_lines);
  void take_text(std::string_view text);
  /// The line that comes next, perhaps after blank ones. It takes nothing.
  std::string_view next_line(bool skips_blank_lines) const;
  bool at_end() const { return position_ == text_.size(); }
  bool rest_is_blank() const {
    return text_.find_first_not_of(" \t\n", position_) == std::string_view::npos;
  }

  /// Moves to the next line. A line of which nothing was taken is blank, or has been left out.
  void end_line();

  /// Whether the rest of this line is blank. Unlike `peek`, it skips no line.
  bool line_is_spent() const;

  bool is_blank() const { return text_.find_first_not_of(" \t\n") == std::string_view::npos; }
  int line() const { return line_; }
  bool line_started() const { return started_; }
  void note(std::string_view quirk) { note_quirk(quirks_, line_, quirk); }

 private:
  std::size_t after_spaces(std::size_t position) const;
  void skip_line(std::size_t end);
  void note_spacing(std::size_t end);

  std::string_view text_;
  std::vector<Violation>& quirks_;
  std::vector<int>& skipped_;
  std::size_t position_ = 0;
  std::string_view peeked_;
  int line_ = 1;
  bool started_ = false;
  bool spaced_ = false;  ///< Whether a gap comes before the word that was peeked.
  bool joined_ = false;
};

}  // namespace gauntlet
