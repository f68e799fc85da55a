#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

// What can be told of an input's structure from its text alone.
namespace gauntlet {

/// The words of each line. One space parts two words, so a word may be empty.
using TextLines = std::vector<std::vector<std::string_view>>;

TextLines split_into_words(std::string_view text);

/// The value of a whole number that is written plainly.
std::optional<std::int64_t> whole_number_in(std::string_view word);

struct WordPlace {
  std::size_t line = 0;
  std::size_t word = 0;

  auto operator<=>(const WordPlace&) const = default;
};

/// A number that seems to count things. Each of its lists has that many items, or one fewer.
struct Tally {
  WordPlace place;
  std::int64_t value = 0;
  std::size_t end = 0;  ///< The line at which its test case, or the input, ends.
  /// Lists whose items are a line or more: the first line of each item, and then where they end.
  std::vector<std::vector<std::size_t>> blocks;
  std::vector<WordPlace> rows;     ///< Lists of words, from this one to the end of its line.
  std::vector<WordPlace> strings;  ///< Lists of letters.

  bool counts_anything() const { return !blocks.empty() || !rows.empty() || !strings.empty(); }
};

/// How to take a text in which a small count happens to equal something else.
enum class Leaning : std::uint8_t {
  table,  ///< Lines belong to the first count that fits, and their width to a count too.
  graph,  ///< Lines belong to the last count that fits, and a width of two or three is fixed.
};

/// The numbers near the start of the input and of each of its test cases, in input order. Those
/// that count nothing may still be a bound on others, such as the vertices of a graph.
std::vector<Tally> tallies_in(const TextLines& lines, Leaning leaning);

}  // namespace gauntlet
