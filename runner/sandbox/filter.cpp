#include "runner/sandbox/filter.hpp"

#include <fcntl.h>
#include <sched.h>
#include <seccomp.h>
#include <sys/ioctl.h>
#include <sys/random.h>
#include <sys/socket.h>

#include <cstring>
#include <map>
#include <memory>
#include <mutex>
#include <string>

#include "runner/process/system.hpp"
#include "runner/supervisor/protocol.hpp"

namespace gauntlet {
namespace {

/// Calls that touch only the caller, or files that Landlock or the jail already guard.
constexpr std::string_view harmless_calls =
    // Memory.
    "munmap mprotect madvise mincore msync membarrier get_mempolicy pkey_alloc "
    "pkey_free pkey_mprotect "
    // Descriptors.
    "read readv pread64 preadv preadv2 write writev pwrite64 pwritev pwritev2 lseek close "
    "close_range dup dup2 dup3 pipe pipe2 sendfile splice copy_file_range ftruncate fsync "
    "fdatasync fadvise64 readahead eventfd eventfd2 sendto recvfrom sendmsg recvmsg shutdown "
    "getsockname getpeername getsockopt "
    // Files.
    "creat fstat statfs fstatfs access faccessat faccessat2 readlink "
    "readlinkat getdents getdents64 getcwd chdir fchdir mkdir mkdirat rmdir unlink unlinkat rename "
    "renameat renameat2 umask "
    // Waiting and time.
    "poll ppoll select pselect6 epoll_create epoll_create1 epoll_ctl epoll_wait epoll_pwait "
    "epoll_pwait2 futex nanosleep clock_nanosleep pause sched_yield restart_syscall clock_gettime "
    "clock_getres gettimeofday time times alarm getitimer setitimer timer_create timer_settime "
    "timer_gettime timer_getoverrun timer_delete timerfd_create timerfd_settime timerfd_gettime "
    // Signals. Who may be sent one is up to the jail, Landlock or the supervisor's own filter.
    "rt_sigaction rt_sigprocmask rt_sigreturn rt_sigpending rt_sigsuspend rt_sigtimedwait "
    "sigaltstack signalfd signalfd4 kill tkill tgkill "
    // The process itself.
    "execve execveat exit exit_group wait4 waitid arch_prctl prctl set_tid_address set_robust_list "
    "rseq getrlimit setrlimit getrusage getpid getppid gettid getpgrp getpgid getsid getuid "
    "geteuid getresuid getgid getegid getresgid getgroups capget getpriority getcpu getrandom "
    "sched_getaffinity sched_getparam sched_getscheduler sched_get_priority_min "
    "sched_get_priority_max uname sysinfo seccomp landlock_restrict_self";

constexpr std::uint64_t namespace_flags = CLONE_NEWNS | CLONE_NEWCGROUP | CLONE_NEWUTS |
                                          CLONE_NEWIPC | CLONE_NEWUSER | CLONE_NEWPID |
                                          CLONE_NEWNET;

scmp_arg_cmp argument_is(unsigned index, std::uint64_t value) {
  return {index, SCMP_CMP_EQ, value, 0};
}

scmp_arg_cmp bits_are(unsigned index, std::uint64_t mask, std::uint64_t value) {
  return {index, SCMP_CMP_MASKED_EQ, mask, value};
}

class FilterBuilder {
 public:
  explicit FilterBuilder(std::uint32_t otherwise) : context_(::seccomp_init(otherwise)) {
    if (!context_) fail_to("build a seccomp filter");
    check(::seccomp_attr_set(context_.get(), SCMP_FLTATR_ACT_BADARCH, SCMP_ACT_KILL_PROCESS));
  }

  /// `calls` are names between spaces. Those that this architecture lacks are skipped.
  void add(std::uint32_t action, std::string_view calls,
           std::initializer_list<scmp_arg_cmp> conditions = {}) {
    while (!calls.empty()) {
      const std::string name(calls.substr(0, calls.find(' ')));
      calls.remove_prefix(std::min(calls.size(), name.size() + 1));
      const int number = ::seccomp_syscall_resolve_name(name.c_str());
      if (number < 0) continue;
      check(::seccomp_rule_add_array(context_.get(), action, number, conditions.size(),
                                     conditions.begin()));
    }
  }

  void allow(std::string_view calls, std::initializer_list<scmp_arg_cmp> conditions = {}) {
    add(SCMP_ACT_ALLOW, calls, conditions);
  }

  Filter compile() const {
    const Descriptor file = memory_file();
    check(::seccomp_export_bpf(context_.get(), file.get()));
    const std::string bytes = read_start(file, size_of(file));
    Filter filter(bytes.size() / sizeof(sock_filter));
    std::memcpy(filter.data(), bytes.data(), bytes.size());
    return filter;
  }

 private:
  struct Release {
    void operator()(scmp_filter_ctx context) const { ::seccomp_release(context); }
  };

  static void check(int result) {
    errno = -result;
    checked(result, "build a seccomp filter");
  }

  std::unique_ptr<void, Release> context_;
};

void allow_harmless_uses(FilterBuilder& rules) {
  rules.allow("prlimit64 sched_setaffinity", {argument_is(0, 0)});
  // Not F_SETOWN, which aims signals, nor leases and locks, which others would wait for.
  for (const int command : {F_DUPFD, F_DUPFD_CLOEXEC, F_GETFD, F_SETFD, F_GETFL, F_SETFL}) {
    rules.allow("fcntl", {argument_is(1, command)});
  }
  for (const int request : {TCGETS, TIOCGWINSZ, FIONREAD, FIONBIO, FIOCLEX, FIONCLEX}) {
    rules.allow("ioctl", {argument_is(1, request)});
  }
  // Not a pair of datagram sockets, which can send to any address.
  constexpr std::uint64_t type_bits = 0xf;
  for (const int type : {SOCK_STREAM, SOCK_SEQPACKET}) {
    rules.allow("socketpair", {argument_is(0, AF_UNIX), bits_are(1, type_bits, type)});
  }
}

void allow_opening(FilterBuilder& rules, const FilterOptions& options) {
  if (!options.guard_status) return rules.allow("open openat");
  // Landlock lets a file be opened for neither reading nor writing, and `fstat` then tells its
  // size.
  const std::uint64_t kind = O_PATH | O_ACCMODE;
  for (const auto& [call, flags] : {std::pair{"open", 1U}, std::pair{"openat", 2U}}) {
    rules.allow(call, {bits_are(flags, kind | (options.guard_length ? O_TRUNC : 0), O_RDONLY)});
    rules.allow(call, {bits_are(flags, kind, O_WRONLY)});
    rules.allow(call, {bits_are(flags, kind, O_RDWR)});
    rules.allow(call, {bits_are(flags, O_PATH | O_DIRECTORY, O_PATH | O_DIRECTORY)});
  }
}

std::uint32_t watched_if(bool watched) { return watched ? SCMP_ACT_NOTIFY : SCMP_ACT_ALLOW; }

Filter build_watching_filter(const FilterOptions& options) {
  if (!options.needs_mediator()) return {};
  FilterBuilder rules(SCMP_ACT_ALLOW);
  if (options.watch_memory) rules.add(SCMP_ACT_NOTIFY, "brk mmap mremap");
  if (options.watch_threads) {
    rules.add(SCMP_ACT_NOTIFY, "fork vfork clone");
    rules.add(SCMP_ACT_ERRNO(ENOSYS), "clone3");
  }
  return rules.compile();
}

Filter build_box_filter(const FilterOptions& options) {
  if (!options.confines) return build_watching_filter(options);
  // "Not implemented" makes a library fall back from a new call, such as clone3, to an old one.
  FilterBuilder rules(SCMP_ACT_ERRNO(ENOSYS));
  rules.allow(harmless_calls);
  allow_harmless_uses(rules);
  allow_opening(rules, options);
  rules.add(watched_if(options.watch_memory), "brk mmap mremap");
  rules.add(SCMP_ACT_ERRNO(EACCES), "socket");
  // Go's tools and Mono stop at "not implemented" from these. None does anything here.
  rules.add(SCMP_ACT_ERRNO(EOPNOTSUPP), "fallocate");
  rules.add(SCMP_ACT_ERRNO(0), "flock sched_setscheduler");

  const scmp_arg_cmp has_pass = argument_is(supervisor::pass_argument, supervisor_pass());
  rules.allow("setpgid", {has_pass});
  if (options.may_link) {
    rules.allow("symlink symlinkat");
  } else {
    rules.allow("symlinkat", {has_pass});
  }
  const std::uint32_t start = watched_if(options.watch_threads);
  if (options.may_start_processes) {
    rules.add(start, "fork vfork");
    rules.add(start, "clone", {bits_are(0, namespace_flags, 0)});
  } else {
    rules.add(start, "clone", {bits_are(0, namespace_flags | CLONE_THREAD, CLONE_THREAD)});
    rules.allow("clone", {argument_is(supervisor::clone_pass_argument, supervisor_pass())});
  }

  if (options.guard_status) {
    // Libraries fall back on these from `statx`.
    rules.add(SCMP_ACT_NOTIFY, "stat lstat newfstatat");
    // Linkers and `cp` stop if these fail, so they succeed and do nothing.
    rules.add(SCMP_ACT_ERRNO(0), "chmod fchmod utimensat");
    rules.add(SCMP_ACT_ERRNO(0), "fchmodat", {{has_pass.arg, SCMP_CMP_NE, has_pass.datum_a, 0}});
    rules.allow("fchmodat", {has_pass});
  } else {
    rules.allow("stat lstat newfstatat statx chmod fchmod fchmodat utimensat");
  }
  return rules.compile();
}

}  // namespace

const Filter& box_filter(const FilterOptions& options) {
  static std::mutex mutex;
  static std::map<FilterOptions, Filter> filters;
  const std::lock_guard lock(mutex);
  Filter& filter = filters[options];
  if (filter.empty()) filter = build_box_filter(options);
  return filter;
}

std::uint64_t supervisor_pass() {
  static const std::uint64_t pass = [] {
    std::uint64_t random = 0;
    checked(::getrandom(&random, sizeof random, 0), "draw a random number");
    return random;
  }();
  return pass;
}

Filter no_fork_filter() {
  FilterBuilder rules(SCMP_ACT_ALLOW);
  rules.add(SCMP_ACT_ERRNO(ENOSYS), "fork vfork");
  rules.add(SCMP_ACT_ERRNO(ENOSYS), "clone", {bits_are(0, CLONE_THREAD, 0)});
  return rules.compile();
}

}  // namespace gauntlet
