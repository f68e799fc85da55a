// Linked into a C or C++ program that is built with -fsanitize-coverage=trace-pc,trace-cmp. It
// fills the RunRecord in the shared memory, and keeps no state elsewhere, so it does not matter
// how the program is restarted. The program may define any name, so this calls no library.

#include <stdbool.h>
#include <stddef.h>

#include "generator/guide/record.h"

// NOLINTBEGIN(bugprone-reserved-identifier): the compiler and the linker choose these names.

extern unsigned char* gauntlet_shared_memory;
extern const unsigned char __executable_start[], __etext[];

#define CALLER ((uint32_t)(uintptr_t)__builtin_return_address(0))

enum { most_probes = 8 };

void __sanitizer_cov_trace_pc(void);

static struct RunRecord* record(void) { return (struct RunRecord*)gauntlet_shared_memory; }

static uint32_t scattered(uint32_t bits) { return (bits * 2654435761U) >> 12; }

static struct PlaceRecord* place_at(uint32_t address) {
  struct PlaceRecord* places = (struct PlaceRecord*)(record() + 1);
  for (uint32_t probe = 0; probe < record_places; ++probe) {
    struct PlaceRecord* slot = &places[(scattered(address) + probe) % record_places];
    if (slot->place == 0) slot->place = address;
    if (slot->place == address) return slot;
  }
  return places;
}

// gcc keeps no table of blocks, but each starts with a call of ours.
static void list_all_places(void) {
  const intptr_t wanted = (intptr_t)&__sanitizer_cov_trace_pc;
#if defined(__x86_64__)
  for (const unsigned char* at = __executable_start; at + 5 <= __etext; ++at) {
    if (*at != 0xe8) continue;
    int32_t offset = 0;
    __builtin_memcpy(&offset, at + 1, sizeof offset);
    if ((intptr_t)(at + 5) + offset == wanted) place_at((uint32_t)(uintptr_t)(at + 5));
  }
#else
  for (const int32_t* at = (const int32_t*)__executable_start; at < (const int32_t*)__etext; ++at) {
    const int32_t offset = (int32_t)((uint32_t)*at << 6) >> 4;
    if ((uint32_t)*at >> 26 == 0x25 && (intptr_t)at + offset == wanted) {
      place_at((uint32_t)(uintptr_t)(at + 1));
    }
  }
#endif
}

void __sanitizer_cov_trace_pc(void) {
  struct RunRecord* run = record();
  if (run == NULL) return;
  const uint32_t block = scattered(CALLER);
  ++run->edges[(block ^ run->previous) % record_edges];
  run->previous = block >> 1;
  if (run->with_places) {
    if (run->work == 0) list_all_places();
    ++place_at(CALLER)->hits;
  }
  if (++run->work > run->work_limit) __builtin_trap();
}

static uint64_t distance(const int64_t pair[2]) {
  return pair[0] > pair[1] ? (uint64_t)pair[0] - (uint64_t)pair[1]
                           : (uint64_t)pair[1] - (uint64_t)pair[0];
}

static void compared(uint32_t site, int64_t left, int64_t right) {
  if (record() == NULL) return;
  for (uint32_t probe = 0; probe < most_probes; ++probe) {
    struct ComparisonRecord* slot =
        &record()->comparisons[(scattered(site) + probe) % record_comparisons];
    if (slot->site == 0) slot->site = site;
    if (slot->site != site) continue;
    if (left == right) {
      ++slot->times_equal;
      return;
    }
    const int64_t pair[2] = {left, right};
    const uint64_t times = ++slot->times_unequal;
    if (times == 1 || distance(pair) < distance(slot->closest)) {
      slot->closest[0] = left;
      slot->closest[1] = right;
    }
    // The n-th pair replaces the sample one time in n.
    const uint32_t chance = (uint32_t)(record()->work + (uint64_t)left) * 2654435761U;
    if ((chance * times) >> 32 == 0) {
      slot->sample[0] = left;
      slot->sample[1] = right;
    }
    return;
  }
}

// A constant comes first from the compiler, and second in the record.
#define TRACE_INTEGERS(bytes, Type)                                                               \
  void __sanitizer_cov_trace_cmp##bytes(Type left, Type right) { compared(CALLER, left, right); } \
  void __sanitizer_cov_trace_const_cmp##bytes(Type fixed, Type value) {                           \
    compared(CALLER, value, fixed);                                                               \
  }

TRACE_INTEGERS(1, int8_t)
TRACE_INTEGERS(2, int16_t)
TRACE_INTEGERS(4, int32_t)
TRACE_INTEGERS(8, int64_t)

static void compared_reals(uint32_t site, double left, double right) {
  const double most = 9e18;
  if (-most < left && left < most && -most < right && right < most) {
    compared(site, (int64_t)left, (int64_t)right);
  }
}

void __sanitizer_cov_trace_cmpf(float left, float right) { compared_reals(CALLER, left, right); }
void __sanitizer_cov_trace_cmpd(double left, double right) { compared_reals(CALLER, left, right); }

// `cases` holds their number, their width in bits, and then each.
void __sanitizer_cov_trace_switch(int64_t value, const int64_t* cases) {
  for (uint32_t at = 0; at < cases[0] && at < 16; ++at) {
    compared(CALLER ^ (at << 27), value, cases[2 + at]);
  }
}

// Compares as the C library does, which the linker's --wrap has us stand in for.
static int compared_text(uint32_t site, const char* left, const char* right, size_t most,
                         bool ends_at_zero) {
  size_t same = 0;
  for (; same < most && left[same] == right[same]; ++same) {
    if (ends_at_zero && left[same] == '\0') return 0;
  }
  if (same == most) return 0;
  struct WordRecord* slot = record() ? &record()->words[scattered(site) % record_words] : NULL;
  if (slot != NULL && record()->work > 0 && (slot->site == 0 || same > slot->agreeing)) {
    slot->site = site;
    slot->agreeing = same < record_word_bytes ? (uint16_t)same : record_word_bytes;
    for (int side = 0; side < 2; ++side) {
      const char* text = side == 0 ? left : right;
      uint8_t size = 0;
      for (; size < most && size < record_word_bytes && text[size] != '\0'; ++size) {
        slot->text[side][size] = text[size];
      }
      slot->size[side] = size;
    }
  }
  return (unsigned char)left[same] - (unsigned char)right[same];
}

int __wrap_strcmp(const char* left, const char* right) {
  return compared_text(CALLER, left, right, SIZE_MAX, true);
}

int __wrap_strncmp(const char* left, const char* right, size_t most) {
  return compared_text(CALLER, left, right, most, true);
}

int __wrap_memcmp(const char* left, const char* right, size_t size) {
  return compared_text(CALLER, left, right, size, false);
}

// These go through much memory behind one call, which counts as work at the place of the call.
static void walked(uint32_t site, size_t bytes) {
  enum { bytes_for_a_block = 16 };
  struct RunRecord* run = record();
  const uint32_t blocks = (uint32_t)(bytes / bytes_for_a_block);
  if (run == NULL || run->work == 0 || blocks == 0) return;
  run->work += blocks;
  run->edges[scattered(site) % record_edges] += blocks;
  if (run->with_places) place_at(site | record_inner_place)->hits += blocks;
}

#define COUNT_BYTES(name, Second)                                 \
  void* __real_##name(void* target, Second second, size_t size);  \
  void* __wrap_##name(void* target, Second second, size_t size) { \
    walked(CALLER, size);                                         \
    return __real_##name(target, second, size);                   \
  }

COUNT_BYTES(memcpy, const void*)
COUNT_BYTES(memmove, const void*)
COUNT_BYTES(memset, int)

size_t __real_strlen(const char* text);
size_t __wrap_strlen(const char* text) {
  const size_t size = __real_strlen(text);
  walked(CALLER, size);
  return size;
}

// NOLINTEND(bugprone-reserved-identifier)
