#pragma once

// What a run does to its process beyond the snapshot's memory. A seccomp filter lets through the
// calls that leave nothing behind. Every other call raises SIGSYS, and is either made here and
// noted, so that it can be undone, or is a reason to give this run a fork of its own.

#include <linux/errno.h>
#include <linux/filter.h>
#include <linux/prctl.h>
#include <linux/seccomp.h>
#include <stddef.h>
#include <time.h>

#include "snapshot.h"

enum {
  max_mappings = 64,
  first_own_descriptor = 400,  // Out of the program's way, and below its limit on open files.
};

static const int traceless_calls[] = {
    SYS_read,       SYS_write,     SYS_lseek,       SYS_rt_sigreturn, SYS_fstat,
    SYS_readv,      SYS_writev,    SYS_pread64,     SYS_pwrite64,     SYS_futex,
    SYS_ioctl,      SYS_getrandom, SYS_getpid,      SYS_gettid,       SYS_getcwd,
    SYS_getdents64, SYS_statx,     SYS_readlinkat,  SYS_faccessat,    SYS_gettimeofday,
    SYS_sysinfo,    SYS_uname,     SYS_sched_yield,
#ifdef __x86_64__
    SYS_access,     SYS_readlink,  SYS_stat,        SYS_lstat,        SYS_time,
#endif
};

struct Mapping {
  long start;
  long end;
};

struct Effects {
  long first_break;
  long current_break;
  struct Mapping mappings[max_mappings];
  int mapping_count;
  long highest_descriptor;  ///< -1 while none has been opened, copied or closed.
  /// Each page that a run added and gave back took a fault, which so was not in the snapshot.
  long explained_faults;
  bool faults_are_unclear;
};

static bool install_filter(struct sock_filter* rules, long count) {
  const struct sock_fprog filter = {(unsigned short)count, rules};
  return count == 0 || call(SYS_seccomp, SECCOMP_SET_MODE_FILTER, SECCOMP_FILTER_FLAG_SPEC_ALLOW,
                            (long)&filter, 0) == 0;
}

/// The sandbox's own filter still holds, and has refused the calls of other architectures.
static bool trap_calls(void) {
  enum { count = sizeof traceless_calls / sizeof *traceless_calls };
  const unsigned from = offsetof(struct seccomp_data, instruction_pointer);
  const uint64_t ours = (uint64_t)after_kernel;
  // The restricted sandbox refuses `statx`, and is slow to answer `newfstatat`: see `make_call`.
  const bool status_is_slow = call(SYS_statx, -1, 0, 0, 0) == -ENOSYS;
  struct sock_filter rules[count + 8];
  struct sock_filter* end = rules;
  *end++ =
      (struct sock_filter)BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, nr));
  if (!status_is_slow) {
    *end++ = (struct sock_filter)BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_newfstatat, count + 5, 0);
  }
  for (int index = 0; index < count; ++index) {
    *end++ = (struct sock_filter)BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, traceless_calls[index],
                                          count - index + 4, 0);
  }
  *end++ = (struct sock_filter)BPF_STMT(BPF_LD | BPF_W | BPF_ABS, from);
  *end++ = (struct sock_filter)BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, (uint32_t)ours, 0, 2);
  *end++ = (struct sock_filter)BPF_STMT(BPF_LD | BPF_W | BPF_ABS, from + 4);
  *end++ = (struct sock_filter)BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, (uint32_t)(ours >> 32), 1, 0);
  *end++ = (struct sock_filter)BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_TRAP);
  *end++ = (struct sock_filter)BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW);
  return install_filter(rules, end - rules);
}

static void begin_effects(struct Effects* effects) {
  copy(effects, 0, sizeof *effects);
  effects->first_break = effects->current_break = call(SYS_brk, 0, 0, 0, 0);
  effects->highest_descriptor = -1;
  call(SYS_prctl, PR_SET_THP_DISABLE, 1, 0, 0);  // One fault must bring one page.
}

static long page_end(long address) { return (address + page_size - 1) & -(long)page_size; }

static void explain_faults(struct Effects* effects, long start, long end) {
  effects->explained_faults += count_resident((char*)start, (end - start) / page_size);
}

static long move_break(struct Effects* effects, long wanted) {
  // Pages of the snapshot must stay. To malloc, this is a heap that could not be trimmed.
  if (wanted < effects->first_break || wanted == effects->current_break) {
    return effects->current_break;
  }
  explain_faults(effects, page_end(wanted), page_end(effects->current_break));
  return effects->current_break = call(SYS_brk, wanted, 0, 0, 0);
}

/// The run's own mapping that holds a range, or null.
static struct Mapping* mapping_around(struct Effects* effects, long start, long size) {
  for (int index = effects->mapping_count - 1; index >= 0; --index) {
    struct Mapping* mapping = &effects->mappings[index];
    if (mapping->start <= start && size >= 0 && size <= mapping->end - start) return mapping;
  }
  return 0;
}

/// Notes a call that is about to change mappings. False if it could not be undone.
static bool admit_mapping_call(struct Effects* effects, long number, const long* arguments) {
  struct Mapping* around = mapping_around(effects, arguments[0], arguments[1]);
  const bool has_room = effects->mapping_count < max_mappings;
  switch (number) {
    case SYS_mmap:
      if ((arguments[3] & ~(MAP_NORESERVE | MAP_STACK)) != (MAP_PRIVATE | MAP_ANONYMOUS)) {
        effects->faults_are_unclear = true;
      }
      return has_room && (around || !(arguments[3] & MAP_FIXED)) && !(arguments[3] & MAP_GROWSDOWN);
    case SYS_mremap:
      effects->faults_are_unclear = true;
      return has_room && around && !(arguments[3] & MREMAP_FIXED);
    case SYS_munmap:
      if (!around) return false;
      const long end = page_end(arguments[0] + arguments[1]);
      explain_faults(effects, arguments[0], end);
      if (around->start == arguments[0] && around->end == end) {
        *around = effects->mappings[--effects->mapping_count];
      }
      return true;
    default: effects->faults_are_unclear = true; return around != 0;
  }
}

/// Whether a call leaves nothing behind that `undo_effects` cannot undo.
static bool admit_call(struct Effects* effects, long number, const long* arguments) {
  switch (number) {
    case SYS_mmap:
    case SYS_mremap:
    case SYS_munmap:
    case SYS_mprotect:
    case SYS_madvise: return admit_mapping_call(effects, number, arguments);
    case SYS_openat:
      return (arguments[2] & (O_ACCMODE | O_CREAT | O_TRUNC)) == O_RDONLY ||
             starts_with((char*)arguments[1], "/dev/") ||
             starts_with((char*)arguments[1], "/proc/self/fd/");
    case SYS_close:
    case SYS_dup: return (int)arguments[0] < first_own_descriptor;
#ifdef SYS_dup2
    case SYS_dup2:
#endif
    case SYS_dup3: return (int)arguments[1] < first_own_descriptor;
    case SYS_fcntl: return (int)arguments[1] == F_GETFD || (int)arguments[1] == F_GETFL;
    case SYS_prlimit64: return arguments[2] == 0;
    // Not the clocks of CPU time, which would go on from the run before.
    case SYS_clock_gettime:
      return (int)arguments[0] == CLOCK_REALTIME || (int)arguments[0] == CLOCK_MONOTONIC;
    case SYS_newfstatat: return true;
    default: return false;
  }
}

/// Makes a trapped call for the program. False if this run needs a process of its own.
static bool make_call(struct Effects* effects, long number, ucontext_t* context) {
  long with[6];
  for (int index = 0; index < 6; ++index) with[index] = argument_in(context, index);
  long* result = result_in(context);
  if (number == SYS_brk) {
    *result = move_break(effects, with[0]);
    return true;
  }
  // glibc's `fstat`. The restricted sandbox must look into this form, which is slow.
  if (number == SYS_newfstatat && (int)with[3] == AT_EMPTY_PATH && (int)with[0] >= 0 &&
      (with[1] == 0 || *(char*)with[1] == '\0')) {
    *result = call(SYS_fstat, with[0], with[2], 0, 0);
    return true;
  }
  if (!admit_call(effects, number, with)) return false;
  *result = enter_kernel(with[0], with[1], with[2], with[3], with[4], with[5], number);
  if (*result < 0) return true;

  switch (number) {
    case SYS_mmap:
    case SYS_mremap:
      effects->mappings[effects->mapping_count++] =
          (struct Mapping){*result, page_end(*result + with[number == SYS_mmap ? 1 : 2])};
      return true;
    case SYS_openat:
    case SYS_close:
    case SYS_dup:
#ifdef SYS_dup2
    case SYS_dup2:
#endif
    case SYS_dup3:
      if (*result > effects->highest_descriptor) effects->highest_descriptor = *result;
      return *result < first_own_descriptor - 1;
    default: return true;
  }
}

/// `given` holds copies of the descriptors that a run starts with. Returns whether the run's
/// `faults` may have made a page of the snapshot hot.
static bool undo_effects(struct Effects* effects, const int* given, int given_count, long faults) {
  move_break(effects, effects->first_break);
  while (effects->mapping_count > 0) {
    const struct Mapping mapping = effects->mappings[--effects->mapping_count];
    explain_faults(effects, mapping.start, mapping.end);
    call(SYS_munmap, mapping.start, mapping.end - mapping.start, 0, 0);
  }
  if (effects->highest_descriptor >= 0) {
    for (int number = 0; number < given_count; ++number)
      call(SYS_dup3, given[number], number, 0, 0);
    for (long number = given_count; number <= effects->highest_descriptor; ++number) {
      call(SYS_close, number, 0, 0, 0);
    }
  }
  const bool unexplained = effects->faults_are_unclear || faults != effects->explained_faults;
  effects->highest_descriptor = -1;
  effects->explained_faults = 0;
  effects->faults_are_unclear = false;
  return unexplained;
}
