#include "reference/format/tokens.hpp"

#include <algorithm>
#include <string>

namespace gauntlet {

void note_quirk(std::vector<Violation>& quirks, int line, std::string_view message) {
  for (const Violation& quirk : quirks) {
    if (quirk.message == message) return;
  }
  quirks.push_back({line, std::string(message)});
}

std::size_t Tokens::after_spaces(std::size_t position) const {
  while (position < text_.size() && (text_[position] == ' ' || text_[position] == '\t')) ++position;
  return position;
}

void Tokens::note_spacing(std::size_t end) {
  const std::string_view gap = text_.substr(position_, end - position_);
  if (gap.find('\t') != std::string_view::npos) note("a tab");
  if (text_[end] == '\n') {
    note("trailing space at the end of the line");
  } else if (!started_) {
    note("leading space at the start of the line");
  } else if (gap.size() > 1) {
    note("more than one space between values");
  }
}

void Tokens::skip_line(std::size_t end) {
  if (skipped_.empty()) note("a blank line");
  // A file of nothing but line breaks must not take four times its size to describe.
  if (skipped_.size() < 100'000) skipped_.push_back(line_ - static_cast<int>(skipped_.size()));
  ++line_;
  position_ = end + 1;
}

std::string_view Tokens::peek() {
  if (!peeked_.empty()) return peeked_;
  std::size_t start = after_spaces(position_);
  while (!started_ && start < text_.size() && text_[start] == '\n') {
    skip_line(start);
    start = after_spaces(position_);
  }
  if (start == text_.size()) return {};

  const bool one_space = start == position_ + 1 && text_[position_] == ' ';
  if (start > position_ && !(one_space && started_ && text_[start] != '\n')) note_spacing(start);
  spaced_ = start > position_;
  std::size_t end = position_ = start;
  while (text_[end] != ' ' && text_[end] != '\n' && text_[end] != '\t') ++end;
  return peeked_ = text_.substr(start, end - start);
}

std::string_view Tokens::take(std::size_t size) {
  const std::string_view word = peek().substr(0, size);
  if (word.empty()) return word;
  if (joined_ && spaced_) note("a space where none belongs");
  position_ += word.size();
  peeked_.remove_prefix(word.size());
  started_ = true;
  spaced_ = joined_ = false;
  return word;
}

std::string_view Tokens::peek_text(bool skips_empty_lines) {
  while (skips_empty_lines && !started_ && !at_end() && text_[position_] == '\n') {
    skip_line(position_);
  }
  std::string_view text = next_line(false);
  if (started_ && !joined_ && !text.empty()) {
    if (text.front() == ' ') {
      text.remove_prefix(1);
      if (text.empty()) note("trailing space at the end of the line");
    } else {
      note("a space is left out");
    }
  }
  return text;
}

void Tokens::take_text(std::string_view text) {
  position_ = static_cast<std::size_t>(text.data() - text_.data()) + text.size();
  peeked_ = {};
  started_ = true;
  joined_ = false;
}

std::string_view Tokens::next_line(bool skips_blank_lines) const {
  const std::size_t start =
      skips_blank_lines ? text_.find_first_not_of(" \t\n", position_) : position_;
  const std::string_view rest = text_.substr(std::min(start, text_.size()));
  return rest.substr(0, rest.find('\n'));
}

void Tokens::end_line() {
  const std::size_t end = after_spaces(position_);
  if (end == text_.size() || text_[end] != '\n') {
    note("an empty line is left out");
    return;
  }
  if (end > position_) note_spacing(end);
  position_ = end + 1;
  ++line_;
  started_ = joined_ = false;
}

bool Tokens::line_is_spent() const {
  const std::size_t next = after_spaces(position_);
  return next == text_.size() || text_[next] == '\n';
}

}  // namespace gauntlet
