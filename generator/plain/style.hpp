#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "generator/random.hpp"
#include "reference/format/expression.hpp"

namespace gauntlet {

/// How the values of one field follow each other.
enum class Pattern : std::uint8_t {
  uniform,
  bounds,  ///< At or beside either bound, or zero.
  lowest,
  highest,
  few,         ///< A handful of values, many times each.
  mostly_one,  ///< One value, with rare exceptions.
  periodic,
  ascending,
  descending,
  mirrored,  ///< The same from both ends.
};

/// How the edges of a tree hang together, or the first edges of a graph.
enum class Shape : std::uint8_t { bushy, path, star, binary, deep };

/// Which counts grow with the size.
enum class Growth : std::uint8_t {
  all,    ///< Each of them, unevenly.
  one,    ///< One stands at its bound and the others stay small.
  outer,  ///< Those outside any repeat, such as the number of test cases; the rest stay small.
  inner,  ///< The other way round.
};

/// The character of a random input. What it leaves open is drawn anew for each field.
struct Style {
  Size size = 0;
  Growth growth = Growth::all;
  std::vector<Pattern> patterns;     ///< One of these, or any when there are none.
  std::optional<bool> small_values;  ///< Near zero and growing with the size, or from anywhere.
  std::optional<Shape> shape;
  /// Whether the first cases may take all that a `sum` allows, and leave room for no more.
  std::optional<bool> spends_early;
};

/// How far above its least a quantity reaches at `size`, out of `span`. It grows geometrically.
std::int64_t reach_at(Size size, Wide span);

/// The part of `range` around its value nearest zero that holds `count` values.
Range near_zero(Range range, Wide count);

/// Draws the values of one field by a pattern.
class ValueSource {
 public:
  ValueSource(const Style& style, Random& random);

  /// The value that follows `earlier` in a run of `length`. `range` is not empty.
  std::int64_t next(Range range, std::span<const std::int64_t> earlier, std::int64_t length,
                    Random& random) const;
  /// The part of `range` that it draws from, which holds `wanted` values if `range` does.
  Range window(Range range, std::int64_t wanted) const;
  Pattern pattern() const { return pattern_; }

 private:
  std::int64_t favourite(Range range, std::uint64_t which) const;

  Pattern pattern_;
  std::optional<Size> small_size_;
  std::uint64_t favourites_seed_;
  int variety_;  ///< The number of favourites, or the period.
};

}  // namespace gauntlet
