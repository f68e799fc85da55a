// The warm driver for machine code and for Python (see runner/warm/driver.hpp). It stops a program
// before its first initialiser, and goes on from there once for each run.
//
// The server forks a worker, which makes run after run and puts itself back in between. If a run
// crashes the worker, or does what cannot be undone, the server gives it a plain fork instead. A
// program that keeps doing so gets more and more forks before the next worker is tried.

#define _GNU_SOURCE  // NOLINT(bugprone-reserved-identifier)

#include <elf.h>

#include "fork_server/requests.h"

enum { max_filter_length = 64, max_code_size = 4 << 20, handler_stack_size = 64 << 10 };

/// Null unless this run shares memory with gauntlet.
unsigned char* gauntlet_shared_memory;

/// Lives in shared memory, which is not put back.
struct Worker {
  struct Snapshot* snapshot;  ///< Null if every run gets a fork.
  struct Effects effects;
  long runs;
  long cpu;
  long faults;
  long first_peak;
  char stack[handler_stack_size];
};

// These are set before the snapshot is taken, and never after.
static struct Requests* requests;
static struct Worker* worker;
static struct sock_filter no_fork_rules[max_filter_length];
static long no_fork_length;
static struct SignalAction programs_action;
static stack_t programs_signal_stack;
/// The program, as it was stopped. Returning from this signal starts a run.
static siginfo_t* start_signal;
static ucontext_t* start_context;

static _Noreturn void give_up(const char* last_words) {
  say(requests ? requests->copies[reply_pipe] : reply_pipe, last_words, 0, 0);
  leave(1);
}

static int out_of_the_way(long descriptor) {
  return (int)call(SYS_fcntl, descriptor, F_DUPFD_CLOEXEC, first_own_descriptor, 0);
}

static int given_descriptor_count(void) { return shared_file + (requests->shared_size > 0); }

static _Noreturn void start_run(void) {
  requests->phase = running;
  return_from_signal(start_signal, start_context);
}

static _Noreturn void end_run_in_worker(int status) {
  enum { most_growth_kibibytes = 32 << 10 };
  struct rusage usage;
  call(SYS_getrusage, RUSAGE_SELF, (long)&usage, 0, 0);
  const long cpu = cpu_in(&usage) - worker->cpu;
  const long faults = usage.ru_minflt + usage.ru_majflt - worker->faults;
  worker->cpu += cpu;
  worker->faults += faults;
  // A process's peak never falls, so later runs would be charged with it.
  const bool has_grown = usage.ru_maxrss > worker->first_peak + most_growth_kibibytes;
  if (!go_on_in_queue(requests, status, cpu, usage.ru_maxrss)) {
    reply_with_run(requests, W_EXITCODE(status, 0), cpu, usage.ru_maxrss);
  }
  ++worker->runs;

  struct Snapshot* saved = worker->snapshot;
  const bool may_have_new_pages =
      undo_effects(&worker->effects, requests->copies, given_descriptor_count(), faults);
  if (has_grown || (may_have_new_pages && !find_hot_pages(saved)) || !restore_hot_pages(saved)) {
    leave(0);
  }
  if (requests->phase == awaiting_request) await_request(requests);
  start_run();
}

static void on_trapped_call(int number, siginfo_t* signal, void* context) {
  (void)number;
  if (signal->si_syscall == SYS_exit_group) end_run_in_worker(argument_in(context, 0) & 0xff);
  if (signal->si_syscall == SYS_openat) cut_stale_output(requests);  // It may be /dev/stdout.
  if (!make_call(&worker->effects, signal->si_syscall, context)) leave(0);
  return_from_signal(signal, context);
}

static _Noreturn void become_worker(void) {
  const long map = open_to_read("/proc/self/pagemap");
  begin_tracking(worker->snapshot, out_of_the_way(map));
  call(SYS_close, map, 0, 0, 0);
  begin_effects(&worker->effects);
  struct rusage usage;
  call(SYS_getrusage, RUSAGE_SELF, (long)&usage, 0, 0);
  worker->first_peak = usage.ru_maxrss;
  worker->cpu = worker->faults = 0;
  handle(SIGSYS, on_trapped_call, 0);
  if (!trap_calls()) leave(0);
  start_run();
}

static _Noreturn void become_plain_fork(void) {
  for (int index = 0; index <= reply_pipe; ++index) {
    call(SYS_close, requests->copies[index], 0, 0, 0);
  }
  set_action(SIGSYS, &programs_action, 0);
  start_context->uc_stack = programs_signal_stack;
  start_run();
}

/// Returns the child's status, as `wait` gives it.
static int run_child(void (*become)(void), struct rusage* usage) {
  const long child = call(SYS_clone, SIGCHLD, 0, 0, 0);
  if (child < 0) give_up("cannot it could not be forked");
  if (child == 0) {
    if (!install_filter(no_fork_rules, no_fork_length)) {
      give_up("cannot its copies could not be confined");
    }
    become();
  }
  int status = 0;
  if (call(SYS_wait4, child, (long)&status, 0, (long)usage) < 0) give_up("cannot it lost a child");
  return status;
}

/// Runs as a signal handler, so that the kernel saves every register, and on a stack of its own, so
/// that the program's stack holds what it would in a cold run.
static void serve(int number, siginfo_t* signal, void* context) {
  enum { runs_that_pay_for_a_worker = 16, most_forks_in_a_row = 256 };
  (void)number;
  start_signal = signal;
  start_context = context;
  start_context->uc_stack = (stack_t){.ss_sp = worker->stack, .ss_size = sizeof worker->stack};
  if (requests->queue->may_reuse_process)
    worker->snapshot = take_snapshot(stack_pointer_in(context));
  say(requests->copies[reply_pipe], "ready", 0, 0);

  for (long forks_due = 0, forks_next_time = 1;;) {
    if (requests->phase == awaiting_request) await_request(requests);
    struct rusage usage;
    if (worker->snapshot == 0 || forks_due-- > 0) {
      const int status = run_child(become_plain_fork, &usage);
      reply_with_run(requests, status, cpu_in(&usage), usage.ru_maxrss);
      continue;
    }
    worker->runs = 0;
    run_child(become_worker, &usage);
    if (requests->phase != awaiting_request) stage_again(requests);
    if (worker->runs >= runs_that_pay_for_a_worker) forks_next_time = 1;
    forks_due = forks_next_time;
    if (forks_next_time < most_forks_in_a_row) forks_next_time *= 2;
  }
}

static long map_shared_memory(void) {
  const long size = call(SYS_lseek, shared_file, 0, SEEK_END, 0);
  call(SYS_lseek, shared_file, 0, SEEK_SET, 0);
  if (size > 0 && !gauntlet_shared_memory) gauntlet_shared_memory = map_shared(shared_file, size);
  return size;
}

static void take_descriptors(void) {
  const long shared_size = map_shared_memory();
  struct Requests* made = map_shared(-1, (long)sizeof *made + shared_size);
  worker = map_shared(-1, sizeof *worker);
  struct RunQueue* queue = map_shared(queue_file, sizeof *queue);
  if (!made || !worker || !queue) give_up("cannot its driver got no memory");
  made->queue = queue;
  made->shared = gauntlet_shared_memory;
  made->shared_size = shared_size;
  for (int index = 0; index <= reply_pipe; ++index) made->copies[index] = out_of_the_way(index);
  requests = made;
  no_fork_length = call(SYS_read, filter_file, (long)no_fork_rules, sizeof no_fork_rules, 0) /
                   (long)sizeof *no_fork_rules;
  for (int index = given_descriptor_count(); index <= queue_file; ++index) {
    call(SYS_close, index, 0, 0, 0);
  }
}

/// Returns once for each run, in a process that is as it was at the call, with the request's line
/// and its `size`. Only one thread may exist.
const char* gauntlet_serve(long* size) {
  enum { disarm_while_in_use = (int)(1U << 31) };  // SS_AUTODISARM, which lets a child change it.
  static char servers_stack[handler_stack_size];
  take_descriptors();
  const stack_t stack = {servers_stack, disarm_while_in_use, sizeof servers_stack};
  call(SYS_sigaltstack, (long)&stack, (long)&programs_signal_stack, 0, 0);
  handle(SIGSYS, serve, &programs_action);
  if (call(SYS_kill, call(SYS_getpid, 0, 0, 0, 0), SIGSYS, 0, 0) != 0) {
    give_up("cannot its driver could not stop it");
  }
  *size = requests->line_size;
  return requests->line;
}

/// Tells gauntlet that another start of the driver could have made this run end otherwise.
void gauntlet_note_dependence_on_start(void) { requests->depends_on_start = true; }

// The C++ library's own set-up of its streams, which reads nothing. Null in a C program.
__attribute__((weak)) void open_streams(void* guard) __asm__("_ZNSt8ios_base4InitC1Ev");
__attribute__((weak)) void close_streams(void* guard) __asm__("_ZNSt8ios_base4InitD1Ev");

// The streams stay set up, and the program's own guard still flushes them at its end.
static void set_up_streams(void) {
  if (open_streams == 0 || close_streams == 0) return;
  char guard = 0;
  open_streams(&guard);
  close_streams(&guard);
}

// The linker's name for the start of the program.
__attribute__((visibility("hidden"))) extern const Elf64_Ehdr program_header __asm__(
    "__ehdr_start");

// `fork` copies the page tables only of mappings that have been written to, and a child faults the
// others in again bit by bit. So write to the code, changing nothing, and map all of it.
static void map_code_for_children(void) {
  const char* base = (const char*)&program_header;
  const Elf64_Phdr* segments = (const Elf64_Phdr*)(base + program_header.e_phoff);
  for (const Elf64_Phdr* at = segments; at < segments + program_header.e_phnum; ++at) {
    if (at->p_type != PT_LOAD || (at->p_flags & PF_W) != 0 || at->p_memsz > max_code_size) continue;
    const long start = (long)at->p_vaddr + (program_header.e_type == ET_DYN ? (long)base : 0);
    const long size = (long)at->p_memsz;
    const long rights = PROT_READ | ((at->p_flags & PF_X) != 0 ? PROT_EXEC : 0);
    if (call(SYS_mprotect, start, size, rights | PROT_WRITE, 0) != 0) continue;
    *(volatile char*)start = *(volatile char*)start;
    call(SYS_mprotect, start, size, rights, 0);
    call(SYS_madvise, start, size, MADV_POPULATE_READ, 0);
  }
}

/// The place of the variable that `setting` names, up to its `=`; or else the list's null end.
static char** place_of(const char* setting, char** environment) {
  for (; *environment != 0; ++environment) {
    for (long at = 0; setting[at] != '\0' && setting[at] == (*environment)[at]; ++at) {
      if (setting[at] == '=') return environment;
    }
  }
  return environment;
}

/// `words_end` is the null pointer that follows the program's arguments.
__attribute__((noinline)) static void serve_program(char** words_end, char** environment) {
  // The file is closed if a server that was preloaded has already run, and this is its child.
  if (call(SYS_fcntl, filter_file, F_GETFD, 0, 0) < 0) return;
  set_up_streams();
  map_code_for_children();
  static char line[sizeof requests->line];
  long size = 0;
  const char* asked = gauntlet_serve(&size);
  copy(line, asked, size);
  for (long at = size - 2; at >= 0; --at) {
    if (at > 0 && line[at] != '\0') continue;
    char* word = line + at + 2;
    char** place = line[at + 1] == 'a' ? --words_end : place_of(word, environment);
    if (*place != 0) *place = word;
  }
}

// In a cold run this does next to nothing.
__attribute__((constructor(101))) static void begin(int count, char** words, char** environment) {
  if (*place_of("GAUNTLET_SHARED=", environment)) map_shared_memory();
  if (!*place_of("GAUNTLET_WARM=", environment)) return;

  // A local that the program forgets to set should hold what it would in a cold run. So we work
  // below what the C library's start has left on the stack, and then wipe our own traces.
  volatile long blocks_left_alone = 1024;
  enum { blocks_wiped = 512 };
  {
    Block gap[blocks_left_alone];
    __asm__ volatile("" : : "r"(gap) : "memory");
    serve_program(words + count, environment);
  }
  volatile Block below[blocks_left_alone + blocks_wiped];
#pragma GCC unroll 8
  for (long at = 0; at < blocks_wiped; ++at) below[at] = (Block){0, 0};
  (void)below;
}
