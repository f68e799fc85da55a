#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace gauntlet {

/// How often a run passed one edge, block or line.
struct Hits {
  std::uint32_t where = 0;
  std::uint32_t count = 0;
};

struct NumberPair {
  std::int64_t left = 0;
  std::int64_t right = 0;
};

struct ComparedNumbers {
  std::uint32_t site = 0;
  std::uint32_t times_equal = 0;
  bool ever_unequal = false;
  NumberPair closest;
  NumberPair sample;
};

struct ComparedWords {
  std::uint32_t site = 0;
  int agreeing = 0;  ///< The length of their common start.
  std::string left;
  std::string right;
};

/// What one program did on one input, as its instrumentation saw it.
struct Observation {
  std::uint64_t work = 0;  ///< 0 when nothing was observed.
  bool cut_short = false;  ///< It reached the limit on work.
  std::vector<Hits> edges;
  std::vector<ComparedNumbers> numbers;
  std::vector<ComparedWords> words;
  std::vector<Hits> places;  ///< With those that never ran. Only where they were asked for.
};

/// How much memory a run needs for its record.
std::size_t record_size(bool with_places);
/// The first bytes of that memory before a run.
std::string blank_record(std::uint64_t work_limit, bool with_places);
/// Reads the memory after a run. Any bytes are accepted, since the program could write anything.
Observation read_record(std::string_view memory);

}  // namespace gauntlet
