#include "runner/sandbox/inherited_limits.hpp"

#include <sys/resource.h>

#include <csignal>

#include <fmt/format.h>

#include "runner/process/errors.hpp"

namespace gauntlet {
namespace {

/// One of the shell's limits.
struct Ceiling {
  int resource;
  char option;
  std::string_view unit;  ///< Empty for bytes.
  rlim_t ample = RLIM_INFINITY;

  rlim_t value() const {
    rlimit limit{};
    checked(::getrlimit(resource, &limit), "read a resource limit");
    return limit.rlim_max;
  }

  bool binds() const { return value() < ample; }

  std::string clause() const {
    return fmt::format(
        "`ulimit -H{}` allows only {}", option,
        unit.empty() ? describe(Bytes{value()}) : fmt::format("{} {}", value(), unit));
  }

  [[noreturn]] void blame(
      std::string_view trouble = "a program failed, perhaps only because") const {
    throw JudgeError(fmt::format("{} {}. Start gauntlet from a shell where that limit is higher.",
                                 trouble, clause()));
  }
};

constexpr Ceiling address_ceiling{RLIMIT_AS, 'v', ""};
constexpr Ceiling data_ceiling{RLIMIT_DATA, 'd', ""};
constexpr Ceiling stack_ceiling{RLIMIT_STACK, 's', ""};
constexpr Ceiling file_ceiling{RLIMIT_FSIZE, 'f', ""};
constexpr Ceiling time_ceiling{RLIMIT_CPU, 't', "s of CPU time"};
constexpr Ceiling thread_ceiling{RLIMIT_NPROC, 'u', "threads", 4 * max_threads};
constexpr Ceiling descriptor_ceiling{RLIMIT_NOFILE, 'n', "open files", supervisor::max_open_files};
constexpr std::array ceilings{address_ceiling, data_ceiling,   stack_ceiling,     file_ceiling,
                              time_ceiling,    thread_ceiling, descriptor_ceiling};

}  // namespace

void lift_inherited_limits() {
  for (const Ceiling& ceiling : ceilings) {
    // Each program is given its own stack limit, and ours is the size of each of our threads.
    if (ceiling.resource == RLIMIT_STACK) continue;
    const rlimit lifted{ceiling.value(), ceiling.value()};
    ::setrlimit(ceiling.resource, &lifted);  // Only an unlimited count of files is refused.
  }
  if (descriptor_ceiling.binds()) {
    descriptor_ceiling.blame(
        fmt::format("a program may open {} files, but", supervisor::max_open_files));
  }
}

std::string describe_inherited_limits() {
  std::string clauses;
  for (const Ceiling& ceiling : ceilings) {
    if (ceiling.binds()) clauses += "; " + ceiling.clause();
  }
  return clauses;
}

bool addresses_are_limited() { return address_ceiling.binds() || data_ceiling.binds(); }

bool threads_are_limited() { return thread_ceiling.binds(); }

void refuse_doubtful_failure(const supervisor::Reply& run, const Limits& limits, Bytes printed) {
  // A program need not notice that its output was cut short.
  if (printed.count >= file_ceiling.value() && printed <= limits.output) file_ceiling.blame();
  if ((run.ending == Ending::exited && run.code == 0) || run.ending == Ending::memory_limit) return;
  if (run.written.count >= file_ceiling.value() && run.written <= limits.files) {
    file_ceiling.blame();
  }
  if (run.refusals.thread) thread_ceiling.blame();

  const auto killed_by = [&](int signal) {
    return run.ending == Ending::signalled && run.code == signal;
  };
  // The kernel counts ticks, which may run a little ahead of the time that it reports.
  const auto seconds = std::chrono::round<std::chrono::seconds>(run.usage.cpu).count();
  if ((killed_by(SIGKILL) || killed_by(SIGXCPU)) &&
      static_cast<rlim_t>(seconds) >= time_ceiling.value()) {
    time_ceiling.blame();
  }
  const Bytes used = run.usage.memory;
  if (killed_by(SIGSEGV) && stack_ceiling.value() < limits.stack.value_or(limits.memory).count &&
      used.count >= stack_ceiling.value()) {
    stack_ceiling.blame();
  }
  // Neither a stack that cannot grow nor a program too large to load makes a call that we see.
  const Ceiling& lower =
      data_ceiling.value() < address_ceiling.value() ? data_ceiling : address_ceiling;
  if (run.refusals.memory || (killed_by(SIGSEGV) && lower.binds() &&
                              (run.refusals.never_started || used.count >= lower.value() / 2))) {
    lower.blame();
  }
}

}  // namespace gauntlet
