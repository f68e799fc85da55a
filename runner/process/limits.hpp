#pragma once

#include <chrono>
#include <compare>
#include <cstdint>
#include <optional>
#include <string>

namespace gauntlet {

struct Bytes {
  std::uint64_t count = 0;
  auto operator<=>(const Bytes&) const = default;
};

constexpr Bytes kibibytes(std::uint64_t count) { return {count << 10}; }
constexpr Bytes mebibytes(std::uint64_t count) { return {count << 20}; }

/// "256 MiB", "64 KiB" or "100 bytes".
std::string describe(Bytes size);

struct Limits {
  std::chrono::milliseconds time{2000};  ///< CPU time; the wall deadline follows from it.
  Bytes memory = mebibytes(256);         ///< Resident memory.
  Bytes output = mebibytes(8);           ///< Standard output.
  Bytes files = mebibytes(64);           ///< All that it adds to its scratch folder or workspace.
  std::optional<Bytes> stack;            ///< As much as `memory`, unless given.
  bool output_counts_all = false;        ///< Standard error and files count towards `output` too.
};

/// How many files and folders a run may keep in its scratch folder.
constexpr int max_scratch_files = 1000;
/// How many threads a run may have at once, over all its processes.
constexpr std::size_t max_threads = 1000;

struct Usage {
  std::chrono::microseconds cpu{};
  std::chrono::microseconds wall{};
  Bytes memory;
};

}  // namespace gauntlet
