#pragma once

#include <algorithm>

#include "generator/random.hpp"

namespace gauntlet {

/// One quantity of an input of the given size, in `low..high`. Its ceiling grows with the square
/// of the size. From middling sizes on it is now and then at its bound while the others are not,
/// which tries that bound at little cost.
inline int sized(Random& random, Size size, int low, int high) {
  constexpr Size middling = 35;
  if (size >= largest_size || (size >= middling && random.one_in(7))) return high;
  constexpr int whole = largest_size * largest_size;
  const int ceiling = low + ((high - low) * size * size + whole - 1) / whole;
  const int drawn = random.between(low, ceiling);
  return std::max(drawn, random.between(low, ceiling));
}

/// A value in `low..high` that is often at one end.
inline int edgy(Random& random, int low, int high) {
  if (!random.one_in(3)) return random.between(low, high);
  return random.one_in(2) ? low : high;
}

/// A place in a container that is not empty.
template <typename Items>
auto somewhere_in(Items& items, Random& random) {
  return items.begin() + random.between<std::ptrdiff_t>(0, std::ssize(items) - 1);
}

}  // namespace gauntlet
