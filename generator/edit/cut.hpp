#pragma once

#include <cstddef>
#include <cstdint>

#include "generator/edit/draft.hpp"
#include "generator/edit/roles.hpp"

namespace gauntlet {

/// What becomes of the references when some things go.
enum class References : std::uint8_t {
  dropped,  ///< Later things are renumbered. An item that names a lost thing goes too, if it can.
  merged,   ///< Later things are renumbered. A lost thing's neighbour takes its place.
  kept,     ///< They are mere numbers, and stay as they are.
};

/// Some things of a dimension that lie side by side.
struct Cut {
  std::size_t place = 0;   ///< Which value of the dimension's field counts them.
  std::int64_t first = 0;  ///< From 0.
  std::int64_t count = 1;
  References references = References::dropped;
};

/// Removes things from everything that lists or names them. A tree stays a tree, and a
/// permutation a permutation.
void apply_cut(Draft& draft, const Dimension& dimension, const Cut& cut);

/// How many things the lower bound of a dimension lets go.
std::int64_t spare_things(const Draft& draft, const Dimension& dimension, std::size_t place);

}  // namespace gauntlet
