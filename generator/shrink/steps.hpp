#pragma once

#include <bit>
#include <cstdint>

#include "reference/format/expression.hpp"

// The orders in which passes try sizes and numbers.
namespace gauntlet {

/// The next size of block to try: the greatest power of two below `size`.
inline std::int64_t finer_block(std::int64_t size) {
  return static_cast<std::int64_t>(std::bit_floor(static_cast<std::uint64_t>(size - 1)));
}

/// Seeks the least number from `floor` up to `start` that `accepts` takes.
template <typename Accepts>
void descend(Wide start, Wide floor, Accepts accepts) {
  Wide refused = floor - 1;
  while (refused < floor + 2) {
    if (++refused >= start || accepts(refused)) return;
  }
  // Three runs tell a value that is at its least already, which spares a search in each round.
  Wide accepted = start;
  for (const Wide probe : {start / 2, start - 1, start - 2}) {
    if (accepted == start && probe > refused && accepts(probe)) accepted = probe;
  }
  if (accepted == start) return;
  while (accepted - refused > 1) {
    const auto bits = [](Wide value) { return std::bit_width(static_cast<std::uint64_t>(value)); };
    const Wide middle = accepted > 8 * refused ? Wide{1} << (bits(refused) + bits(accepted)) / 2
                                               : (refused + accepted) / 2;
    (accepts(middle) ? accepted : refused) = middle;
  }
}

}  // namespace gauntlet
