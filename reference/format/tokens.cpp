#include "reference/format/tokens.hpp"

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

std::string_view Tokens::peek() {
  if (!peeked_.empty()) return peeked_;
  std::size_t start = after_spaces(position_);
  while (!started_ && start < text_.size() && text_[start] == '\n') {
    if (skipped_.empty()) note("a blank line");
    // A file of nothing but line breaks must not take four times its size to describe.
    if (skipped_.size() < 100'000) skipped_.push_back(line_ - static_cast<int>(skipped_.size()));
    ++line_;
    position_ = start + 1;
    start = after_spaces(position_);
  }
  if (start == text_.size()) return {};

  const bool one_space = start == position_ + 1 && text_[position_] == ' ';
  if (start > position_ && !(one_space && started_ && text_[start] != '\n')) note_spacing(start);
  std::size_t end = position_ = start;
  while (text_[end] != ' ' && text_[end] != '\n' && text_[end] != '\t') ++end;
  return peeked_ = text_.substr(start, end - start);
}

std::string_view Tokens::take() {
  const std::string_view word = peek();
  position_ += word.size();
  peeked_ = {};
  started_ = started_ || !word.empty();
  return word;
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
  started_ = false;
}

bool Tokens::line_is_spent() const {
  const std::size_t next = after_spaces(position_);
  return next == text_.size() || text_[next] == '\n';
}

}  // namespace gauntlet
