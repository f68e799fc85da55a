#pragma once

#include <cstddef>
#include <numeric>
#include <vector>

namespace gauntlet {

/// Which of the vertices 0 to `size` - 1 the edges so far connect.
class Components {
 public:
  explicit Components(std::size_t size) : leaders_(size), count_(size) {
    std::iota(leaders_.begin(), leaders_.end(), 0);
  }

  std::size_t leader(std::size_t vertex) {
    while (leaders_[vertex] != vertex) vertex = leaders_[vertex] = leaders_[leaders_[vertex]];
    return vertex;
  }

  /// False when the two were connected already.
  bool join(std::size_t one, std::size_t other) {
    one = leader(one);
    other = leader(other);
    if (one == other) return false;
    leaders_[one] = other;
    --count_;
    return true;
  }

  std::size_t count() const { return count_; }

 private:
  std::vector<std::size_t> leaders_;
  std::size_t count_;
};

}  // namespace gauntlet
