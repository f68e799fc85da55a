#include "runner/supervisor/mediator.hpp"

#include <fcntl.h>
#include <linux/seccomp.h>
#include <pthread.h>
#include <sched.h>
#include <sys/ioctl.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <sys/wait.h>

#include <atomic>
#include <cstdio>

#include "runner/supervisor/calls.hpp"
#include "runner/supervisor/file_status.hpp"

// Nothing here allocates: the main thread may be waiting for an answer inside `malloc`.

namespace gauntlet::supervisor {
namespace {

std::atomic<int> filter_listener = -1;
std::atomic<bool> asked_for_memory = false;
std::atomic<bool> refused_memory = false;
std::atomic<bool> refused_thread = false;

bool would_exceed_address_limits(pid_t process, std::uint64_t more) {
  std::array<char, 128> text{};
  std::snprintf(text.data(), text.size(), "/proc/%d/statm", process);
  const Descriptor file(::open(text.data(), O_RDONLY | O_CLOEXEC));
  if (::read(file.get(), text.data(), text.size() - 1) <= 0) return false;
  std::array<std::uint64_t, 6> pages{};  // The first is all its addresses, the last its data.
  char* end = text.data();
  for (std::uint64_t& count : pages) count = std::strtoull(end, &end, 10);
  const auto exceeds = [&](int resource, std::uint64_t used) {
    rlimit limit{};
    ::getrlimit(resource, &limit);
    return limit.rlim_max != RLIM_INFINITY && used * ::getpagesize() + more > limit.rlim_max;
  };
  return exceeds(RLIMIT_AS, pages.front()) || exceeds(RLIMIT_DATA, pages.back());
}

/// The limit counts all of a user's threads, so only a try can tell.
bool can_start_a_thread() {
  alignas(16) static std::array<char, 4096> stack;
  const pid_t child =
      ::clone([](void*) { return 0; }, stack.data() + stack.size(), CLONE_VM, nullptr);
  if (child > 0) ::waitpid(child, nullptr, __WALL);
  return child > 0;
}

void decide(const Setup& setup, const seccomp_notif& call, seccomp_notif_resp& response) {
  const auto caller = static_cast<pid_t>(call.pid);
  response.flags = SECCOMP_USER_NOTIF_FLAG_CONTINUE;
  if (caller == ::getpid()) return;
  switch (call.data.nr) {
    case SYS_brk: asked_for_memory = true; return;  // If this fails, `malloc` tries `mmap`.
    case SYS_mmap:
    case SYS_mremap: {
      const auto& with = call.data.args;
      const std::uint64_t more =
          call.data.nr == SYS_mmap ? with[1] : with[2] - std::min(with[1], with[2]);
      asked_for_memory = true;
      if (would_exceed_address_limits(caller, more)) refused_memory = true;
      return;
    }
#ifdef SYS_fork
    case SYS_fork:
    case SYS_vfork:
#endif
    case SYS_clone:
      if (!can_start_a_thread()) refused_thread = true;
      return;
    default: response.flags = 0; response.error = -answer_status_call(setup, filter_listener, call);
  }
}

void* listen(void* setup) {
  filter_listener.wait(-1);
  // From Linux 6.6 this keeps both sides on one processor, which is several times as quick.
  constexpr unsigned long set_flags = SECCOMP_IOW(4, __u64);
  ::ioctl(filter_listener, set_flags, 1UL);
  for (;;) {
    seccomp_notif call{};
    if (::ioctl(filter_listener, SECCOMP_IOCTL_NOTIF_RECV, &call) != 0) {
      if (errno == EINTR || errno == ENOENT) continue;  // The caller was killed.
      ::_exit(1);
    }
    seccomp_notif_resp response{.id = call.id};
    decide(*static_cast<const Setup*>(setup), call, response);
    ::ioctl(filter_listener, SECCOMP_IOCTL_NOTIF_SEND, &response);
  }
}

}  // namespace

void start_mediator(const Setup& setup) {
  pthread_attr_t attributes;
  ::pthread_attr_init(&attributes);
  ::pthread_attr_setstacksize(&attributes, kibibytes(256).count);
  pthread_t thread{};
  const int error = ::pthread_create(&thread, &attributes, listen, const_cast<Setup*>(&setup));
  if (error != 0) throw Failure{"start a thread", error};
}

void mediate(int listener) {
  filter_listener = listener;
  filter_listener.notify_one();
}

Refusals take_refusals() {
  return {.memory = refused_memory.exchange(false),
          .thread = refused_thread.exchange(false),
          .never_started = !asked_for_memory.exchange(false)};
}

}  // namespace gauntlet::supervisor
