#include "runner/supervisor/spawn.hpp"

#include <sched.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <sys/wait.h>

#include <algorithm>
#include <csignal>

#include "runner/supervisor/calls.hpp"
#include "runner/supervisor/privileges.hpp"

namespace gauntlet::supervisor {
namespace {

/// So that endless recursion meets the memory limit before the end of its stack.
constexpr Bytes stack_margin = mebibytes(8);
/// Too small for a core file. Unlike 0, it also keeps the kernel from calling a crash reporter.
constexpr rlim_t no_core_dump = 1;

/// The child shares our memory until it executes the program, and reports through this.
struct Child {
  const Launch& launch;
  Failure failure;

  void check(long result, const char* action) {
    if (result >= 0) return;
    failure = {action, errno};
    ::_exit(1);
  }

  void limit(int resource, rlim_t wanted) {
    rlimit bounds{};
    check(::getrlimit(resource, &bounds), "read a resource limit");
    bounds.rlim_cur = std::min(wanted, bounds.rlim_max);
    // Programs that recurse deeply lift this one themselves, and the memory limit still holds.
    if (resource != RLIMIT_STACK) bounds.rlim_max = bounds.rlim_cur;
    check(::setrlimit(resource, &bounds), "set a resource limit");
  }

  void become_program() {
    check(::syscall(SYS_setpgid, 0, 0, 0, 0, 0, launch.setup.pass), "make a process group");
    check(::prctl(PR_SET_PDEATHSIG, SIGKILL), "tie a program to its supervisor");
    for (int number = 0; const Descriptor& descriptor : launch.descriptors) {
      check(::dup2(descriptor.get(), number++), "redirect a stream");
    }
    const Bytes usual_stack{launch.limits.memory.count + stack_margin.count};
    limit(RLIMIT_STACK, launch.limits.stack.value_or(usual_stack).count);
    limit(RLIMIT_FSIZE, std::max(launch.limits.output, launch.limits.files).count + 1);
    limit(RLIMIT_NOFILE, max_open_files);
    limit(RLIMIT_CORE, no_core_dump);
    if (launch.ruleset) {
      check(::syscall(SYS_landlock_restrict_self, launch.ruleset.get(), 0), "apply Landlock");
    }
    if (launch.setup.fence_signals) check(fence_signals(), "install a seccomp filter");
    sigset_t none;
    ::sigemptyset(&none);
    check(::sigprocmask(SIG_SETMASK, &none, nullptr), "unblock signals");
    check(::execve(launch.words[0], launch.words.data(), launch.environment.data()), "execute it");
  }
};

}  // namespace

pid_t spawn(const Launch& launch) {
  alignas(16) static std::array<char, kibibytes(32).count> stack;
  Child child{launch};
  const auto start = [](void* argument) {
    static_cast<Child*>(argument)->become_program();
    return 1;
  };
  const pid_t id = must(::clone(start, stack.data() + stack.size(),
                                CLONE_VM | CLONE_VFORK | SIGCHLD, &child, launch.setup.pass),
                        "start a process");
  if (child.failure.error == 0) return id;
  ::waitpid(id, nullptr, 0);
  throw Failure(child.failure);
}

}  // namespace gauntlet::supervisor
