#pragma once

// Memory that gauntlet shares with a fork server, which lets it go on from the run that it was
// asked for to others without a word between them. The last run that it makes is reported as any
// driver's is, by a line and in the standard streams; those before it are recorded here.

#include <stdint.h>

/// Followed by the bytes of each part.
struct QueuedRequest {
  uint32_t line_size;
  uint32_t input_size;
  uint32_t shared_size;
} __attribute__((packed));

/// Followed by the output, the errors and all of the shared memory.
struct QueuedResult {
  uint32_t status;
  uint32_t cpu_microseconds;
  uint32_t peak_kibibytes;
  uint32_t output_size;
  uint32_t errors_size;
} __attribute__((packed));

struct RunQueue {
  uint32_t may_reuse_process;
  uint32_t request_count;
  uint32_t result_count;
  char requests[256 << 10];
  char results[1024 << 10];
};
