#pragma once

#include <chrono>
#include <compare>
#include <cstdint>

namespace gauntlet {

struct Bytes {
  std::uint64_t count = 0;
  auto operator<=>(const Bytes&) const = default;
};

constexpr Bytes kibibytes(std::uint64_t count) { return {count << 10}; }
constexpr Bytes mebibytes(std::uint64_t count) { return {count << 20}; }

struct Limits {
  std::chrono::milliseconds time{2000};  ///< CPU time; the wall deadline follows from it.
  Bytes memory = mebibytes(256);         ///< Resident memory.
  Bytes output = mebibytes(8);           ///< Standard output.
};

struct Usage {
  std::chrono::microseconds cpu{};
  std::chrono::microseconds wall{};
  Bytes memory;
};

}  // namespace gauntlet
