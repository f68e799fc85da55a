// What an instrumented program writes into the memory that it shares with gauntlet. The writers are
// in runner/search/observers/, and those that are not in C repeat this layout.
#pragma once

#include <stdint.h>  // NOLINT(modernize-deprecated-headers): C includes this file too.

// NOLINTBEGIN(modernize-avoid-c-arrays, performance-enum-size)

enum {
  record_edges = 2048,
  record_comparisons = 256,
  record_words = 16,
  record_word_bytes = 28,
  record_places = 16384,
  record_inner_place = 1 << 30,  ///< Marks a place that is a call within a block.
};

/// All that one comparison in the source did in a run.
struct ComparisonRecord {
  uint32_t site;  ///< 0 for a free slot.
  uint32_t times_equal;
  uint64_t times_unequal;
  int64_t closest[2];  ///< Of the unequal pairs.
  int64_t sample[2];   ///< One of them, by chance.
};

/// Of the unequal strings compared at one site, the two that agree for longest.
struct WordRecord {
  uint32_t site;
  uint8_t size[2];
  uint16_t agreeing;
  char text[2][record_word_bytes];
};

struct RunRecord {
  uint64_t work_limit;           ///< Given to the run, which ends itself there.
  uint32_t with_places;          ///< Given to the run: whether `record_places` PlaceRecords follow.
  uint32_t previous;             ///< The observer's own.
  uint64_t work;                 ///< In basic blocks of C, or what takes about as long.
  uint32_t edges[record_edges];  ///< Hit counts, by a hash of two blocks in a row.
  struct ComparisonRecord comparisons[record_comparisons];
  struct WordRecord words[record_words];
};

/// How often a block ran. It is named by its address in native code, and otherwise by its line.
struct PlaceRecord {
  uint32_t place;
  uint32_t hits;
};

// NOLINTEND(modernize-avoid-c-arrays, performance-enum-size)
