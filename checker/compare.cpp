#include "checker/compare.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>

#include <fmt/format.h>

#include "checker/output_reader.hpp"
#include "reference/text/text.hpp"
#include "reference/text/unicode.hpp"

namespace gauntlet {
namespace {

/// A decimal number with an optional sign and exponent. Hex, "inf" and "nan" are only words.
std::optional<double> number_in(std::string_view word) {
  const bool negative = word.starts_with('-');
  if (negative || word.starts_with('+')) word.remove_prefix(1);
  if (word.empty() || !(is_digit(word.front()) || word.front() == '.')) return std::nullopt;
  double value = 0;
  const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), value);
  if (end != word.data() + word.size()) return std::nullopt;
  const bool too_small = word.find('-') != std::string_view::npos;
  if (error != std::errc{} && !too_small) return std::nullopt;
  return negative ? -value : value;
}

std::string quoted_word(std::string_view word) {
  return fmt::format("\"{}\"", printable_line(word, 60));
}

/// What the eye would miss in two words that first differ at byte `at`.
std::string hidden_difference(std::string_view expected, std::string_view actual, std::size_t at) {
  const auto is_foreign = [](std::string_view word) {
    return word.size() < OutputReader::piece_bytes &&
           std::ranges::any_of(word, [](unsigned char byte) { return byte >= 0x80; });
  };
  if (is_foreign(expected) && is_foreign(actual) && is_utf8(expected) != is_utf8(actual)) {
    return fmt::format(" (the {} is not UTF-8; save both the answer file and the source as UTF-8)",
                       is_utf8(actual) ? "answer" : "output");
  }
  if (expected.find('\0') != std::string_view::npos) {
    return " (the answer has zero bytes, as UTF-16 does; save its file as UTF-8)";
  }
  for (const auto& [side, word] : {std::pair("answer", expected), std::pair("output", actual)}) {
    for (std::string_view rest = word; !rest.empty();) {
      const std::optional<char32_t> code = take_character(rest);
      if (word.size() - rest.size() <= at) continue;
      if (const auto name = code ? name_if_obscure(*code) : std::nullopt) {
        return fmt::format(" (the {} has {})", side, *name);
      }
      break;
    }
  }
  return "";
}

std::string spacing_name(int byte) {
  switch (byte) {
    case ' ': return "a space";
    case '\t': return "a tab";
    case '\n': return "a line break";
    case '\r': return "a carriage return";
    case '\v':
    case '\f': return "a page break";
    case OutputReader::end: return "the end of the output";
    default: return "the next word";
  }
}

/// Goes through two outputs in step: the spacing before a word, then the word.
class OutputComparer {
 public:
  OutputComparer(OutputReader& expected, OutputReader& actual, const Comparison& how)
      : expected_(expected), actual_(actual), how_(how) {}

  Compared compare() {
    for (compare_spacing(); !expected_.at_end() || !actual_.at_end(); compare_spacing()) {
      if (auto difference = compare_words()) return {Match::differs, *std::move(difference)};
    }
    if (spacing_.empty()) return {};
    return {Match::spacing_differs, spacing_};
  }

 private:
  /// Leaves both readers at their next word, having noted the first spacing that counts.
  void compare_spacing() {
    const bool matters = how_.mode != CompareMode::tokens && spacing_.empty();
    if (matters && how_.mode == CompareMode::exact) compare_bytes_of_spacing();
    if (matters && how_.mode == CompareMode::lines) compare_lines_of_spacing();
    expected_.skip_spacing();
    actual_.skip_spacing();
  }

  /// Skips the spacing that both have. True when that leaves either with more.
  bool skip_shared_spacing(bool across_lines) {
    while (expected_.at_spacing() && expected_.peek() == actual_.peek() &&
           (across_lines || expected_.peek() != '\n')) {
      expected_.skip();
      actual_.skip();
    }
    return expected_.at_spacing() || actual_.at_spacing();
  }

  void note_spacing(std::uint64_t line, int expected, int actual) {
    spacing_ = fmt::format("line {}: expected {}, but found {}", line, spacing_name(expected),
                           spacing_name(actual));
  }

  void compare_bytes_of_spacing() {
    if (skip_shared_spacing(true)) note_spacing(actual_.line(), expected_.peek(), actual_.peek());
  }

  /// Spacing counts only where a word follows it on its line, a line break where one follows at
  /// all.
  void compare_lines_of_spacing() {
    while (skip_shared_spacing(false)) {
      const std::uint64_t line = actual_.line();
      int expected = expected_.peek();
      int actual = actual_.peek();
      const bool expected_breaks = expected_.skip_to_next_line();
      const bool actual_breaks = actual_.skip_to_next_line();
      if (expected_breaks && actual_breaks) continue;
      if (expected_breaks) expected = '\n';
      if (actual_breaks) actual = '\n';
      expected_.skip_spacing();
      actual_.skip_spacing();
      if (!expected_.at_end()) note_spacing(line, expected, actual);
    }
  }

  std::optional<std::string> compare_words() {
    std::string_view expected = expected_.take_word();
    std::string_view actual = actual_.take_word();
    if (actual.empty()) {
      return fmt::format("line {}: expected {}, but {}{}", expected_.line(), quoted_word(expected),
                         actual_.words() == 0 ? "there is no output" : "the output has ended",
                         hidden_difference(expected, {}, 0));
    }
    if (expected.empty()) {
      return fmt::format("line {}: expected the end of the output, but found {}{}", actual_.line(),
                         quoted_word(actual), hidden_difference({}, actual, 0));
    }
    if (expected_.word_is_whole() && actual_.word_is_whole() && expected != actual) {
      const auto due = has_tolerance() ? number_in(expected) : std::nullopt;
      if (const auto given = due ? number_in(actual) : std::nullopt) {
        if (is_within_tolerance(*due, *given)) return std::nullopt;
        return fmt::format("{}: expected {}, but found {}, which is off by {:.3g}", place(),
                           printable_line(expected, 60), printable_line(actual, 60),
                           std::abs(*given - *due));
      }
    }
    for (std::size_t before = 0;; before += OutputReader::piece_bytes) {
      if (auto difference = compare_pieces(expected, actual, before)) return difference;
      if (expected_.word_is_whole() && actual_.word_is_whole()) return std::nullopt;
      expected = expected_.take_piece();
      actual = actual_.take_piece();
    }
  }

  /// Two pieces of a word that follow `before` bytes in which it agreed.
  std::optional<std::string> compare_pieces(std::string_view expected, std::string_view actual,
                                            std::size_t before) const {
    const auto same = [&](std::string_view one, std::string_view other) {
      return how_.ignore_case ? equal_ignoring_case(one, other) : one == other;
    };
    if (same(expected, actual)) return std::nullopt;
    std::size_t at = 0;
    while (same(expected.substr(at, 1), actual.substr(at, 1))) ++at;
    constexpr std::size_t shown_whole = 40;
    if (before + at < shown_whole) {
      return fmt::format("{}: expected {}, but found {}{}", place(), quoted_word(expected),
                         quoted_word(actual), hidden_difference(expected, actual, at));
    }
    const auto rest = [&](std::string_view word) {
      return at == word.size() ? "the end of the word" : quoted_word(word.substr(at));
    };
    return fmt::format("{}, from its character {}: expected {}, but found {}{}", place(),
                       before + at + 1, rest(expected), rest(actual),
                       hidden_difference(expected, actual, at));
  }

  bool has_tolerance() const { return how_.absolute_tolerance || how_.relative_tolerance; }

  bool is_within_tolerance(double due, double given) const {
    const double error = std::abs(given - due);
    return (how_.absolute_tolerance && error <= *how_.absolute_tolerance) ||
           (how_.relative_tolerance && error <= *how_.relative_tolerance * std::abs(due));
  }

  std::string place() const {
    if (actual_.words_on_line() == 1) return fmt::format("line {}", actual_.line());
    return fmt::format("line {}, word {}", actual_.line(), actual_.words_on_line());
  }

  OutputReader& expected_;
  OutputReader& actual_;
  const Comparison& how_;
  std::string spacing_;  ///< The first difference in spacing, which decides if no word differs.
};

}  // namespace

Compared compare_outputs(std::streambuf& expected, std::streambuf& actual, const Comparison& how) {
  OutputReader expected_reader(expected);
  OutputReader actual_reader(actual);
  return OutputComparer(expected_reader, actual_reader, how).compare();
}

Compared compare_outputs(std::string_view expected, std::string_view actual,
                         const Comparison& how) {
  if (expected == actual) return {};
  OutputReader expected_reader(expected);
  OutputReader actual_reader(actual);
  return OutputComparer(expected_reader, actual_reader, how).compare();
}

}  // namespace gauntlet
