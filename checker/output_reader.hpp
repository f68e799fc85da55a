#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <streambuf>
#include <string>
#include <string_view>

namespace gauntlet {

/// Reads a program's output as spacing and words, holding only a bounded part of it.
class OutputReader {
 public:
  static constexpr int end = -1;
  /// A word longer than this comes in pieces of this size. Any double fits, written out in full.
  static constexpr std::size_t piece_bytes = 4096;

  explicit OutputReader(std::string_view text) : unread_(text) {}
  explicit OutputReader(std::streambuf& source) : source_(&source) {}
  OutputReader(const OutputReader&) = delete;
  OutputReader& operator=(const OutputReader&) = delete;

  /// The next byte, or `end`.
  int peek() {
    return unread_.empty() && !refill() ? end : static_cast<unsigned char>(unread_.front());
  }
  bool at_end() { return peek() == end; }
  bool at_spacing() { return is_spacing(peek()); }

  /// Skips the byte of spacing that `peek` has shown.
  void skip() {
    if (unread_.front() == '\n') {
      ++line_;
      words_on_line_ = 0;
    }
    unread_.remove_prefix(1);
  }

  void skip_spacing() {
    while (at_spacing()) skip();
  }

  /// Skips spacing up to and including one line break. False if a word or the end came first.
  bool skip_to_next_line() {
    for (int byte = peek(); is_spacing(byte); byte = peek()) {
      skip();
      if (byte == '\n') return true;
    }
    return false;
  }

  /// The first piece of the word that starts here, or nothing at the end of the output.
  std::string_view take_word() {
    if (!at_end()) {
      ++words_;
      ++words_on_line_;
    }
    return take_piece();
  }

  /// The next piece of this word, valid until the next is taken.
  std::string_view take_piece() {
    piece_.clear();
    for (int byte = peek(); byte != end && !is_spacing(byte) && word_is_whole(); byte = peek()) {
      piece_ += unread_.front();
      unread_.remove_prefix(1);
    }
    return piece_;
  }

  /// Whether the latest piece is known to end its word.
  bool word_is_whole() const { return piece_.size() < piece_bytes; }

  std::uint64_t line() const { return line_; }
  std::uint64_t words() const { return words_; }
  std::uint64_t words_on_line() const { return words_on_line_; }

 private:
  static bool is_spacing(int byte) { return byte == ' ' || ('\t' <= byte && byte <= '\r'); }

  bool refill() {
    if (source_ == nullptr) return false;
    const std::streamsize got = source_->sgetn(buffer_.data(), std::ssize(buffer_));
    unread_ = {buffer_.data(), static_cast<std::size_t>(got)};
    if (unread_.empty()) source_ = nullptr;
    return !unread_.empty();
  }

  std::streambuf* source_ = nullptr;
  std::array<char, 16 << 10> buffer_;
  std::string_view unread_;
  std::string piece_;
  std::uint64_t line_ = 1;
  std::uint64_t words_ = 0;
  std::uint64_t words_on_line_ = 0;
};

}  // namespace gauntlet
