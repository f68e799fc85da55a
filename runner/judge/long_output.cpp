#include "runner/judge/long_output.hpp"

#include <algorithm>
#include <cctype>
#include <charconv>

namespace gauntlet {
namespace {

constexpr std::size_t excerpt_bytes = 160;
constexpr std::size_t end_bytes = 1024;
constexpr int excerpt_lines = 3;

/// Steps through a text word by word, and remembers only the latest of it.
struct WordCursor {
  std::unique_ptr<std::streambuf> rest;
  std::string seen;
  std::string word;  ///< Empty at the end. A very long one comes in parts.
  std::uint64_t line = 1;

  bool at_end() const { return rest->sgetc() == std::streambuf::traits_type::eof(); }

  void advance() {
    seen += word;
    word.clear();
    while (!at_end() && std::isspace(rest->sgetc()) != 0) {
      line += static_cast<int>(rest->sgetc() == '\n');
      seen += static_cast<char>(rest->sbumpc());
    }
    if (seen.size() > end_bytes) seen.erase(0, seen.size() - excerpt_bytes);
    while (!at_end() && std::isspace(rest->sgetc()) == 0 && word.size() < excerpt_bytes / 4) {
      word += static_cast<char>(rest->sbumpc());
    }
  }

  std::string before() const {
    std::size_t start = seen.size();
    for (int lines = 0; start > 0 && seen.size() - start < excerpt_bytes; --start) {
      if (seen[start - 1] == '\n' && ++lines == excerpt_lines) break;
    }
    return seen.substr(start);
  }

  std::string from_here() const {
    std::string text = word;
    for (int lines = 0; !at_end() && text.size() < excerpt_bytes && lines < excerpt_lines;) {
      text += static_cast<char>(rest->sbumpc());
      lines += static_cast<int>(text.back() == '\n');
    }
    return text;
  }
};

std::optional<Difference> difference_from(std::uint64_t line, const Content& answer,
                                          const Content& output) {
  WordCursor expected{answer.open()};
  WordCursor actual{output.open()};
  do {
    expected.advance();
    actual.advance();
    if (expected.word != actual.word && (actual.line >= line || actual.word.empty())) {
      return Difference{actual.line, actual.before(), expected.from_here(), actual.from_here()};
    }
  } while (!actual.word.empty());
  return std::nullopt;
}

}  // namespace

void keep_excerpts(const Content& answer, const Content& output, Counterexample& found) {
  if (output.size().count > found.actual.size()) {
    std::string& end = found.actual_end;
    output.for_each_piece([&](std::string_view piece) {
      end += piece.substr(piece.size() - std::min(piece.size(), end_bytes));
      end.erase(0, end.size() - std::min(end.size(), end_bytes));
    });
  }
  const auto is_short = [](const std::string& text) {
    return text.size() <= excerpt_bytes && std::ranges::count(text, '\n') <= 3 * excerpt_lines;
  };
  if (is_short(found.expected) && is_short(found.actual)) return;
  // Words before the line that the comparison names may differ and be close enough.
  constexpr std::string_view label = "line ";
  std::uint64_t line = 1;
  if (const std::string& detail = found.detail; detail.starts_with(label)) {
    std::from_chars(detail.data() + label.size(), detail.data() + detail.size(), line);
  } else if (gave_answer(found.verdict)) {
    return;  // A checker may accept other words than the answer's.
  }
  found.difference = difference_from(line, answer, output);
}

}  // namespace gauntlet
