#pragma once

#include <cstdint>
#include <iterator>
#include <utility>

namespace gauntlet {

/// Seeded randomness (SplitMix64) that is the same on every standard library.
///
/// C++ leaves the order of a call's arguments open, so draw at most once in an expression.
class Random {
 public:
  explicit Random(std::uint64_t seed) : state_(seed) {}

  std::uint64_t next() {
    std::uint64_t bits = state_ += 0x9e3779b97f4a7c15;
    bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ (bits >> 27)) * 0x94d049bb133111eb;
    return bits ^ (bits >> 31);
  }

  /// A value in `low..high`, both included.
  template <typename Integer>
  Integer between(Integer low, Integer high) {
    const std::uint64_t span = static_cast<std::uint64_t>(high) - static_cast<std::uint64_t>(low);
    const std::uint64_t offset = span == UINT64_MAX ? next() : next() % (span + 1);
    return static_cast<Integer>(static_cast<std::uint64_t>(low) + offset);
  }

  bool one_in(int times) { return between(1, times) == 1; }

  /// An element of a container that is not empty.
  template <typename Items>
  auto pick(const Items& items) {
    return *(std::begin(items) + next() % std::size(items));
  }

  template <typename Items>
  void shuffle(Items& items) {
    for (auto left = std::size(items); left > 1; --left) {
      std::swap(items[left - 1], items[next() % left]);
    }
  }

 private:
  std::uint64_t state_;
};

/// How large an input to make: 0 is the least that is allowed, 100 has every size at its bound.
using Size = int;
inline constexpr Size largest_size = 100;

}  // namespace gauntlet
