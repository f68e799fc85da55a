#pragma once

#include <algorithm>
#include <cstdint>
#include <set>
#include <vector>

#include "reference/format/expression.hpp"

namespace gauntlet::infer {

/// How the values that a node has in the samples lie.
struct Spread {
  explicit Spread(const std::vector<std::int64_t>& values) : cells(std::ssize(values)) {
    if (cells > 0) range = {std::ranges::min(values), std::ranges::max(values)};
    const auto few = std::min<std::int64_t>(cells, 1000);
    kinds = std::ssize(std::set(values.begin(), values.begin() + few));
  }

  /// Whether they seem to be all the values that there are, as for a flag or a digit.
  bool is_exhausted() const {
    if (range.size() == 1) return cells >= 4;
    return range.size() <= 10 && cells >= (range.high <= 2 ? 3 : 4 * range.size());
  }

  Range range{1, 1};
  std::int64_t cells = 0;
  std::int64_t kinds = 0;  ///< How many different ones are among the first thousand.
};

}  // namespace gauntlet::infer
