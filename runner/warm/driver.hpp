#pragma once

#include <memory>

#include "runner/toolchain/toolchain.hpp"

namespace gauntlet {

/// A long-lived process that runs one program again and again. It is started with:
///
///   0, 1, 2  files in memory, refilled or emptied, and rewound, before each run
///   3        the memory that it shares with us, which may be empty
///   4        a pipe of requests for one run: `r`, then words that each end with a NUL, `aARGUMENT`
///            or `eNAME=value`. It was started with as many empty arguments, and with those names.
///   5        a pipe for replies, one line each
///   6        a compiled seccomp filter, which a forking driver installs in each child
///   7        a RunQueue (runner/sandbox/fork_server/queue.h), which holds requests only for the
///            fork server
///
/// It says `ready`, and after each run `exit STATUS CPU_US PEAK_KIB` or
/// `signal NUMBER CPU_US PEAK_KIB`, with 0 for a time that it does not know, and its own peak if
/// it does not fork. A fourth number, if it is 1, says that the run depended on something that is
/// drawn when the driver starts, such as Python's hash seed. In place of any of these it may say
/// `cannot CLAUSE`. It enforces no limit. If it ends or is killed during a run, that is how the run
/// ended, and it is started again.
struct Driver {
  CommandLine command;
  Policy policy;
  std::shared_ptr<const void> files;  ///< Keeps what the command needs on disk.
  bool is_fork_server = false;
  /// Memory that a program forgot to set holds addresses, which differ from start to start.
  bool shows_addresses = false;
  bool has_safer_way = false;  ///< It heeds RunQueue::may_reuse_process.
};

/// The driver for the program's language. Throws CannotKeepWarm.
Driver driver_for(const Toolchain& toolchain, const Program& program, const Limits& limits);

/// Puts the fork server, as a shared library, where `driver` can read it.
std::filesystem::path provide_fork_server(Driver& driver);

/// A fork server for machine code: linked in when we compiled it, or else preloaded.
Driver native_driver(const Toolchain& toolchain, const Program& program, const Limits& limits);

/// Each of these is written in the program's own language, in drivers/.
Driver python_driver(const Toolchain& toolchain, const Program& program, const Limits& limits);
Driver java_driver(const Toolchain& toolchain, const Program& program, const Limits& limits);
Driver node_driver(const Toolchain& toolchain, const Program& program, const Limits& limits);

}  // namespace gauntlet
