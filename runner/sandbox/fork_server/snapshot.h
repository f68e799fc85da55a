#pragma once

// Puts a process's memory back as it was. The server saves every private, writable page, and forks
// a worker. A page that the worker writes becomes its own copy, which /proc/self/pagemap shows;
// from then on it is *hot*, and is compared and restored after each run. No page can turn hot
// without a page fault, so the map is read only after a run that had one.

#include <fcntl.h>
#include <stdint.h>
#include <sys/resource.h>

#include "kernel.h"

enum {
  page_size = 4096,
  max_regions = 512,
  max_tracked_pages = 1 << 21,
  max_hot_pages = 8192,  // Beyond this, a fork is no slower.
  pages_a_look = 512,
  tracked_stack_size = 2 << 20,
};

struct Region {
  char* start;
  long pages;
  long first_page;  ///< Its place in `originals`, `is_saved` and `is_hot`.
  bool is_from_file;
};

struct HotPage {
  char* address;
  const char* original;
};

/// Lives in shared memory, which is not put back.
struct Snapshot {
  struct Region regions[max_regions];
  int region_count;
  char* stack_floor;
  char* originals;
  bool* is_saved;  ///< Otherwise it held zeros.
  bool* is_hot;
  struct HotPage hot[max_hot_pages];
  int hot_count;
  long wasted_compares;
  int page_map;
  char zeros[page_size];
  char listing[128 << 10];
};

static const char* after_hex(const char* text, unsigned long* number) {
  for (*number = 0; *text != '-' && *text != ' '; ++text) {
    *number = *number * 16 + (unsigned long)(*text <= '9' ? *text - '0' : *text - 'a' + 10);
  }
  return text + 1;
}

static long open_to_read(const char* path) {
  return call(SYS_openat, AT_FDCWD, (long)path, O_RDONLY, 0);
}

/// Returns how many pages they have, or 0 on failure.
static long list_regions(struct Snapshot* snapshot, const char* in_stack) {
  const long file = open_to_read("/proc/self/maps");
  char* end = snapshot->listing;
  const char* const full = end + sizeof snapshot->listing;
  for (long size = 0; (size = call(SYS_read, file, (long)end, full - end, 0)) > 0;) end += size;
  call(SYS_close, file, 0, 0, 0);
  if (end == full) return 0;

  long pages = 0;
  for (const char* line = snapshot->listing; line < end; ++line) {
    unsigned long first = 0;
    unsigned long last = 0;
    line = after_hex(after_hex(line, &first), &last);
    if (line[1] == 'w' && line[3] == 'p') {
      if (snapshot->region_count == max_regions) return 0;
      const struct Region region = {(char*)first, (long)(last - first) / page_size, pages,
                                    !starts_with(line + 5, "00000000 00:00 0")};
      snapshot->regions[snapshot->region_count++] = region;
      pages += region.pages;
      if (region.start <= in_stack && in_stack < (char*)last) snapshot->stack_floor = region.start;
    }
    while (*line != '\n') ++line;
  }
  return pages;
}

// The bits of an entry in the page map: see the kernel's admin-guide/mm/pagemap.
static const uint64_t page_present = 1ULL << 63, page_swapped = 1ULL << 62,
                      page_of_file = 1ULL << 61, page_exclusive = 1ULL << 56;

static bool read_page_map(int map, const char* start, long pages, uint64_t* entries) {
  const long size = pages * (long)sizeof *entries;
  const long offset = (long)start / page_size * (long)sizeof *entries;
  return call(SYS_pread64, map, (long)entries, size, offset) == size;
}

/// How many pages of a range are in memory. This is far quicker than the page map where none is.
static long count_resident(const char* start, long pages) {
  long count = 0;
  for (long at = 0; at < pages; at += pages_a_look) {
    uint64_t flags[pages_a_look / sizeof(uint64_t)];
    copy(flags, 0, sizeof flags);
    const long size = (pages - at < pages_a_look ? pages - at : pages_a_look) * page_size;
    call(SYS_mincore, (long)(start + at * page_size), size, (long)flags, 0);
    const uint64_t each_byte = 0x0101010101010101;
    for (unsigned index = 0; index < sizeof flags / sizeof *flags; ++index) {
      count += (long)((flags[index] & each_byte) * each_byte >> 56);
    }
  }
  return count;
}

static long pages_from(const struct Region* region, long at) {
  return region->pages - at < pages_a_look ? region->pages - at : pages_a_look;
}

static bool save_region(struct Snapshot* snapshot, const struct Region* region, int map) {
  uint64_t entries[pages_a_look];
  for (long at = 0; at < region->pages; ++at) {
    const char* page = region->start + at * page_size;
    if (at % pages_a_look == 0 && !read_page_map(map, page, pages_from(region, at), entries)) {
      return false;
    }
    if (region->is_from_file || (entries[at % pages_a_look] & (page_present | page_swapped))) {
      snapshot->is_saved[region->first_page + at] = true;
      copy(snapshot->originals + (region->first_page + at) * page_size, page, page_size);
    }
  }
  return true;
}

/// In the server. Null if this process cannot be put back, as under a sanitizer.
static struct Snapshot* take_snapshot(char* in_stack) {
  struct rlimit stack = {0, 0};
  call(SYS_prlimit64, 0, RLIMIT_STACK, 0, (long)&stack);
  struct Snapshot* snapshot = map_shared(-1, sizeof *snapshot);
  // The call fails where pages are larger than ours.
  if (!snapshot || stack.rlim_cur < 2 * (rlim_t)tracked_stack_size ||
      call(SYS_madvise, (long)snapshot + page_size, page_size, MADV_NORMAL, 0) != 0) {
    return 0;
  }
  *(volatile char*)(in_stack - tracked_stack_size) = 0;

  const long pages = list_regions(snapshot, in_stack);
  if (pages == 0 || pages > max_tracked_pages) return 0;
  snapshot->originals = map_shared(-1, pages * (page_size + 2));
  if (!snapshot->originals) return 0;
  snapshot->is_saved = (bool*)snapshot->originals + pages * page_size;
  snapshot->is_hot = snapshot->is_saved + pages;
  const int map = (int)open_to_read("/proc/self/pagemap");
  bool saved = true;
  for (int index = 0; saved && index < snapshot->region_count; ++index) {
    saved = save_region(snapshot, &snapshot->regions[index], map);
  }
  call(SYS_close, map, 0, 0, 0);
  return saved ? snapshot : 0;
}

/// In a new worker, whose page map `map` is.
static void begin_tracking(struct Snapshot* snapshot, int map) {
  const struct Region* last = &snapshot->regions[snapshot->region_count - 1];
  copy(snapshot->is_hot, 0, last->first_page + last->pages);
  snapshot->hot_count = 0;
  snapshot->wasted_compares = 0;
  snapshot->page_map = map;
}

static bool note_hot_pages(struct Snapshot* snapshot, const struct Region* region, long first) {
  const long pages = pages_from(region, first);
  char* const start = region->start + first * page_size;
  if (pages == pages_a_look && count_resident(start, pages) == 0) return true;
  uint64_t entries[pages_a_look];
  if (!read_page_map(snapshot->page_map, start, pages, entries)) return false;
  for (long at = 0; at < pages; ++at) {
    const long page = region->first_page + first + at;
    const bool is_own = (entries[at] & (page_exclusive | page_of_file)) == page_exclusive;
    if (!(is_own || (entries[at] & page_swapped)) || snapshot->is_hot[page]) continue;
    if (snapshot->hot_count == max_hot_pages) return false;
    snapshot->is_hot[page] = true;
    snapshot->hot[snapshot->hot_count++] = (struct HotPage){
        start + at * page_size,
        snapshot->is_saved[page] ? snapshot->originals + page * page_size : snapshot->zeros};
  }
  return true;
}

/// After a page fault. False if the worker is beyond putting back.
static bool find_hot_pages(struct Snapshot* snapshot) {
  unsigned char flag = 0;
  const long below_stack = (long)snapshot->stack_floor - page_size;
  if (call(SYS_mincore, below_stack, page_size, (long)&flag, 0) == 0) return false;
  for (int index = 0; index < snapshot->region_count; ++index) {
    const struct Region* region = &snapshot->regions[index];
    for (long first = 0; first < region->pages; first += pages_a_look) {
      if (!note_hot_pages(snapshot, region, first)) return false;
    }
  }
  return true;
}

/// Returns whether it differed.
static bool restore_page(struct HotPage page) {
  enum { blocks_a_step = 16 };
  bool differed = false;
  for (long at = 0; at < page_size; at += blocks_a_step * sizeof(Block)) {
    const Block* now = (const Block*)(page.address + at);
    const Block* was = (const Block*)(page.original + at);
    Block difference = {0, 0};
#pragma GCC unroll 16
    for (int index = 0; index < blocks_a_step; ++index) difference |= now[index] ^ was[index];
    if ((difference[0] | difference[1]) == 0) continue;
    copy(page.address + at, was, blocks_a_step * sizeof(Block));
    differed = true;
  }
  return differed;
}

/// False once the pages that only earlier runs used have cost more than a new worker would.
static bool restore_hot_pages(struct Snapshot* snapshot) {
  enum { free_compares = 256, compares_for_a_worker = 50000 };
  long clean = 0;
  for (int index = 0; index < snapshot->hot_count; ++index) {
    clean += !restore_page(snapshot->hot[index]);
  }
  if (clean > free_compares) snapshot->wasted_compares += clean - free_compares;
  return snapshot->wasted_compares < compares_for_a_worker;
}
