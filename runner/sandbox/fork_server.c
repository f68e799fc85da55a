// The warm driver for C and C++ (see runner/warm/driver.hpp). It stops the program before its
// first initialiser, and forks a copy from there for each run. It sleeps unless GAUNTLET_WARM is
// set. It is linked with code that may define `read` or `fork` as anything at all, so it exports
// no name and calls the kernel directly.

#include <elf.h>
#include <linux/filter.h>
#include <linux/fs.h>
#include <linux/mman.h>
#include <linux/seccomp.h>
#include <signal.h>
#include <stdbool.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <sys/wait.h>

enum { shared_file = 3, requests = 4, replies = 5, filter_file = 6 };
enum { max_filter_length = 64, max_code_size = 4 << 20, microseconds_a_second = 1000000 };

// Null unless this run shares memory with gauntlet.
unsigned char* gauntlet_shared_memory;

static long call5(long number, long a, long b, long c, long d, long e) {
#if defined(__x86_64__)
  register long fourth __asm__("r10") = d;
  register long fifth __asm__("r8") = e;
  register long sixth __asm__("r9") = 0;
  __asm__ volatile("syscall"
                   : "+a"(number)
                   : "D"(a), "S"(b), "d"(c), "r"(fourth), "r"(fifth), "r"(sixth)
                   : "rcx", "r11", "memory");
  return number;
#elif defined(__aarch64__)
  register long x8 __asm__("x8") = number;
  register long x0 __asm__("x0") = a;
  register long x1 __asm__("x1") = b;
  register long x2 __asm__("x2") = c;
  register long x3 __asm__("x3") = d;
  register long x4 __asm__("x4") = e;
  register long x5 __asm__("x5") = 0;
  __asm__ volatile("svc 0"
                   : "+r"(x0)
                   : "r"(x8), "r"(x1), "r"(x2), "r"(x3), "r"(x4), "r"(x5)
                   : "memory");
  return x0;
#else
#error "gauntlet runs on x86-64 and AArch64"
#endif
}

static long call(long number, long a, long b, long c, long d) {
  return call5(number, a, b, c, d, 0);
}

static char* put_text(char* end, const char* text) {
  while (*text != '\0') *end++ = *text++;
  return end;
}

static char* put_digits(char* end, long number) {
  if (number >= 10) end = put_digits(end, number / 10);
  *end = (char)('0' + number % 10);
  return end + 1;
}

static void say(const char* words, const long* numbers, int count) {
  char line[128];
  char* end = put_text(line, words);
  for (int i = 0; i < count; ++i) end = put_digits(put_text(end, " "), numbers[i]);
  *end++ = '\n';
  call(SYS_write, replies, (long)line, end - line, 0);
}

static void quit(const char* last_words) {
  say(last_words, 0, 0);
  call(SYS_exit_group, 1, 0, 0, 0);
}

static long microseconds_in(struct timeval time) {
  return time.tv_sec * microseconds_a_second + time.tv_usec;
}

static void report_on(long child) {
  int status = 0;
  static struct rusage usage;
  if (call(SYS_wait4, child, (long)&status, 0, (long)&usage) < 0) quit("cannot it lost a child");
  const long numbers[] = {WIFEXITED(status) ? WEXITSTATUS(status) : WTERMSIG(status),
                          microseconds_in(usage.ru_utime) + microseconds_in(usage.ru_stime),
                          usage.ru_maxrss};
  say(WIFEXITED(status) ? "exit" : "signal", numbers, 3);
}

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

static bool is_set(const char* variable, char** environment) {
  for (; *environment != 0; ++environment) {
    const char* name = variable;
    for (const char* setting = *environment; *name != '\0' && *name == *setting; ++setting) ++name;
    if (*name == '\0') return true;
  }
  return false;
}

// Returns only in a child, which goes on to the program's own initialisers and `main`.
__attribute__((constructor(101))) static void serve(int count, char** words, char** environment) {
  if (is_set("GAUNTLET_SHARED=", environment)) {
    gauntlet_shared_memory =
        (unsigned char*)call5(SYS_mmap, 0, call(SYS_lseek, shared_file, 0, SEEK_END, 0),
                              PROT_READ | PROT_WRITE, MAP_SHARED, shared_file);
    call(SYS_lseek, shared_file, 0, SEEK_SET, 0);
  }
  if (!is_set("GAUNTLET_WARM=", environment)) return;
  static struct sock_filter rules[max_filter_length];
  const long size = call(SYS_read, filter_file, (long)rules, sizeof rules, 0);
  if (size < 0) return;  // A server that was preloaded has already run, and this is its child.
  const struct sock_fprog filter = {(unsigned short)(size / sizeof *rules), rules};
  call(SYS_close, filter_file, 0, 0, 0);
  set_up_streams();
  map_code_for_children();

  say("ready", 0, 0);
  static char request[4096];
  for (long length = 0;
       (length = call(SYS_read, requests, (long)request, sizeof request, 0)) > 0;) {
    for (long at = length - 2, word = count; at >= 0; --at) {
      if (at == 0 || request[at] == '\0') words[--word] = request + at + 1;
    }
    const long child = call(SYS_clone, SIGCHLD, 0, 0, 0);
    if (child < 0) quit("cannot it could not be forked");
    if (child > 0) {
      report_on(child);
      continue;
    }
    if (filter.len > 0 && call(SYS_seccomp, SECCOMP_SET_MODE_FILTER, SECCOMP_FILTER_FLAG_SPEC_ALLOW,
                               (long)&filter, 0) < 0) {
      quit("cannot its copies could not be confined");
    }
    call(SYS_close, requests, 0, 0, 0);
    call(SYS_close, replies, 0, 0, 0);
    return;
  }
  call(SYS_exit_group, 0, 0, 0, 0);
}
