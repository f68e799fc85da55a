#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "generator/random.hpp"

namespace gauntlet {

/// The size of a search's input number `index`: tiny at first, the largest within a few dozen, and
/// from then on any, with small ones the most common.
Size size_for(std::uint64_t index, Random& random);

/// How many candidates compete to be input number `index`. Choosing pays most while much is unseen,
/// and costs least when inputs are small.
int candidates_for(std::uint64_t index, Size size);

/// Remembers recent inputs in a fixed amount of memory.
class RecentInputs {
 public:
  /// False if `text` is remembered already.
  bool insert(std::string_view text);

 private:
  std::vector<std::uint32_t> fingerprints_ = std::vector<std::uint32_t>(1 << 15);
};

}  // namespace gauntlet
