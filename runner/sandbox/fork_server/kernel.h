#pragma once

// The fork server is linked with code that may define `read` or `memcpy` as anything at all, so it
// uses no library and calls the kernel directly.

#include <linux/mman.h>
#include <signal.h>
#include <stdbool.h>
#include <sys/syscall.h>
#include <ucontext.h>

// `enter_kernel` takes a call's six arguments and its number. All our calls leave from that one
// instruction, which is how a seccomp filter tells them from the program's. `return_from_signal`
// takes a handler's second and third arguments, and need not be called from that handler.
#if defined(__x86_64__)
__asm__(
    ".text\n"
    "gauntlet_enter_kernel:\n"
    "  mov %rcx, %r10; mov 8(%rsp), %rax; syscall\n"
    "gauntlet_after_kernel:\n"
    "  ret\n"
    "gauntlet_return_from_signal:\n"
    "  mov %rsi, %rsp; mov $15, %eax; syscall\n");

static long* result_in(ucontext_t* context) { return (long*)&context->uc_mcontext.gregs[REG_RAX]; }

static char* stack_pointer_in(const ucontext_t* context) {
  return (char*)context->uc_mcontext.gregs[REG_RSP];
}

static long argument_in(const ucontext_t* context, int index) {
  static const int registers[] = {REG_RDI, REG_RSI, REG_RDX, REG_R10, REG_R8, REG_R9};
  return context->uc_mcontext.gregs[registers[index]];
}
#elif defined(__aarch64__)
__asm__(
    ".text\n"
    ".balign 4\n"
    "gauntlet_enter_kernel:\n"
    "  mov x8, x6; svc 0\n"
    "gauntlet_after_kernel:\n"
    "  ret\n"
    "gauntlet_return_from_signal:\n"
    "  mov sp, x0; mov x8, 139; svc 0\n");

static long* result_in(ucontext_t* context) { return (long*)&context->uc_mcontext.regs[0]; }

static char* stack_pointer_in(const ucontext_t* context) { return (char*)context->uc_mcontext.sp; }

static long argument_in(const ucontext_t* context, int index) {
  return (long)context->uc_mcontext.regs[index];
}
#else
#error "gauntlet runs on x86-64 and AArch64"
#endif

#pragma GCC visibility push(hidden)
long enter_kernel(long a, long b, long c, long d, long e, long f,
                  long number) __asm__("gauntlet_enter_kernel");
extern const char after_kernel[] __asm__("gauntlet_after_kernel");
_Noreturn void return_from_signal(siginfo_t* signal,
                                  ucontext_t* context) __asm__("gauntlet_return_from_signal");
#pragma GCC visibility pop

/// Returns minus `errno` on failure.
static long call(long number, long a, long b, long c, long d) {
  return enter_kernel(a, b, c, d, 0, 0, number);
}

static _Noreturn void leave(int status) {
  for (;;) call(SYS_exit_group, status, 0, 0, 0);
}

/// Shared memory: of a file, or new if `file` is -1. Null on failure.
static void* map_shared(int file, long size) {
  const long flags = MAP_SHARED | (file < 0 ? MAP_ANONYMOUS | MAP_NORESERVE : 0);
  const long start = enter_kernel(0, size, PROT_READ | PROT_WRITE, flags, file, 0, SYS_mmap);
  return start < 0 ? 0 : (void*)start;
}

/// What the kernel, and not the C library, takes for `struct sigaction`.
struct SignalAction {
  void (*handler)(int, siginfo_t*, void*);
  unsigned long flags;
  const void* restorer;
  unsigned long mask;
};

static void set_action(int signal, const struct SignalAction* action, struct SignalAction* old) {
  call(SYS_rt_sigaction, signal, (long)action, (long)old, sizeof action->mask);
}

/// The handler runs on the alternate stack, and must end with `return_from_signal`.
static void handle(int signal, void (*handler)(int, siginfo_t*, void*), struct SignalAction* old) {
  enum { has_restorer = 0x04000000 };  // x86-64 insists on one.
  const struct SignalAction action = {handler, SA_SIGINFO | SA_ONSTACK | has_restorer, 0, 0};
  set_action(signal, &action, old);
}

typedef long Block __attribute__((vector_size(16), aligned(1), may_alias));

/// Writes zeros if `from` is null.
static void copy(void* to, const void* from, long size) {
  char* target = to;
  const char* source = from;
  long at = 0;
  for (; at + (long)sizeof(Block) <= size; at += sizeof(Block)) {
    *(Block*)(target + at) = source ? *(const Block*)(source + at) : (Block){0, 0};
  }
  for (; at < size; ++at) target[at] = source ? source[at] : 0;
}

static bool starts_with(const char* text, const char* start) {
  for (; *start != '\0'; ++start, ++text) {
    if (*text != *start) return false;
  }
  return true;
}
