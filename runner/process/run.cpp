#include "runner/process/run.hpp"

#include <cerrno>
#include <csignal>
#include <cstring>

#include <fmt/format.h>

namespace gauntlet {
namespace {

std::string describe_signal(int signal) {
  switch (signal) {
    case SIGSEGV: return "SIGSEGV (invalid memory access)";
    case SIGBUS: return "SIGBUS (invalid memory access)";
    case SIGABRT: return "SIGABRT (abort, a failed assertion or an uncaught exception)";
    case SIGFPE: return "SIGFPE (integer division by zero or overflow)";
    case SIGILL: return "SIGILL (illegal instruction, often after a missing return)";
    case SIGTRAP: return "SIGTRAP (trap, often after a missing return)";
    case SIGSYS: return "SIGSYS (a system call of another architecture)";
    default: break;
  }
  const char* name = ::sigabbrev_np(signal);
  return name != nullptr ? fmt::format("SIG{}", name) : fmt::format("signal {}", signal);
}

double in_seconds(std::chrono::duration<double> time) { return time.count(); }

}  // namespace

std::string describe_ending(const Run& run, const Limits& limits) {
  switch (run.ending) {
    case Ending::exited: return fmt::format("exited with status {}", run.code);
    case Ending::signalled: return fmt::format("was killed by {}", describe_signal(run.code));
    case Ending::time_limit:
      return fmt::format("used more than {:g} s of CPU time", in_seconds(limits.time));
    case Ending::idle:
      return fmt::format(
          "was idle (asleep, deadlocked or stopped): {:.2f} s of CPU time in {:.1f} s of wall time",
          in_seconds(run.usage.cpu), in_seconds(run.usage.wall));
    case Ending::memory_limit:
      if (run.code == EAGAIN) return fmt::format("started more than {} threads", max_threads);
      return fmt::format("used more than {} of memory", describe(limits.memory));
    case Ending::output_limit: break;
  }
  if (run.code == SIGXFSZ) {
    return fmt::format("wrote more than {} or {} files to its scratch folder",
                       describe(limits.files), max_scratch_files);
  }
  return fmt::format("printed more than {}{}", describe(limits.output),
                     limits.output_counts_all ? ", counting standard error and files" : "");
}

}  // namespace gauntlet
