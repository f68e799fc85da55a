#include "runner/process/launch.hpp"

#include <fcntl.h>
#include <linux/close_range.h>
#include <sys/syscall.h>
#include <sys/wait.h>

#include <algorithm>
#include <csignal>
#include <mutex>

#include <boost/version.hpp>
#include <fmt/format.h>
#if BOOST_VERSION >= 108600
#include <boost/process/v1/args.hpp>
#include <boost/process/v1/child.hpp>
#include <boost/process/v1/exe.hpp>
#include <boost/process/v1/extend.hpp>
#else
#include <boost/process/args.hpp>
#include <boost/process/child.hpp>
#include <boost/process/exe.hpp>
#include <boost/process/extend.hpp>
#endif

#include "runner/process/errors.hpp"
#include "runner/process/system.hpp"

namespace gauntlet {
namespace {

#if BOOST_VERSION >= 108600
namespace bp = boost::process::v1;
#else
namespace bp = boost::process;
#endif

/// What the child does between fork and exec, where only system calls are safe.
struct Isolate : bp::extend::handler {
  std::span<const Descriptor> descriptors;
  ChildProcess::Kind kind;

  template <typename Executor>
  void on_exec_setup(Executor& executor) const {
    static std::array<char*, 1> no_environment{};
    if (kind == ChildProcess::Kind::helper) {
      executor.env = no_environment.data();
    } else if (::chdir("/") != 0) {
      ::_exit(1);
    }
    ::setsid();
    int number = 0;
    for (const Descriptor& descriptor : descriptors) ::dup2(descriptor.get(), number++);
    if (::syscall(SYS_close_range, number, ~0U, CLOSE_RANGE_CLOEXEC) == 0) return;
    for (const long end = ::sysconf(_SC_OPEN_MAX); number < end; ++number) {
      ::fcntl(number, F_SETFD, FD_CLOEXEC);
    }
  }
};

}  // namespace

ChildProcess::ChildProcess(const std::vector<std::string>& words, std::span<const int> descriptors,
                           Kind kind)
    : kind_(kind) {
  // Copies above the numbers that they will get, so that none is overwritten before its turn.
  std::vector<Descriptor> copies;
  for (const int descriptor : descriptors) {
    copies.emplace_back(
        checked(::fcntl(descriptor, F_DUPFD_CLOEXEC, descriptors.size()), "copy a descriptor"));
  }
  // Boost's own pipe would leak into a child that another thread starts meanwhile.
  static std::mutex one_at_a_time;
  const std::lock_guard lock(one_at_a_time);
  try {
    bp::child child(bp::exe = words.front(), bp::args = std::vector(words.begin() + 1, words.end()),
                    Isolate{{}, copies, kind});
    id_ = child.id();
    child.detach();
  } catch (const std::system_error& error) {
    throw JudgeError(fmt::format("cannot start {}: {}", words.front(), error.code().message()));
  }
}

ChildProcess::~ChildProcess() {
  if (kind_ == Kind::users_tool) ::kill(-id_, SIGKILL);
  TEMP_FAILURE_RETRY(::waitpid(id_, nullptr, 0));
}

}  // namespace gauntlet
