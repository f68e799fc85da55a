#pragma once

#include <functional>
#include <memory>
#include <span>
#include <stdexcept>
#include <string>

#include "runner/toolchain/toolchain.hpp"

namespace gauntlet {

/// Runs one program again and again, under fixed limits: in a new process, in a fork of a kept one,
/// or many times in one. For one thread at a time. To join two programs, see dialogue.hpp.
class Launcher {
 public:
  /// Hears of one run, and says whether to go on.
  using Listener = std::function<bool(Run)>;

  virtual ~Launcher() = default;
  virtual Run run(const RunRequest& request) = 0;
  Run run(const Content& input) { return run(RunRequest{.input = input}); }

  /// Runs a batch in order, which is much quicker than one by one for a short program.
  virtual void run_each(std::span<const RunRequest> requests, const Listener& listener) {
    for (const RunRequest& request : requests) {
      if (!listener(run(request))) return;
    }
  }

  /// Goes from many runs in one process to a fork for each. False if it has no such step to take.
  virtual bool step_down() { return false; }
};

struct LaunchOptions {
  /// The size of the memory that each run shares with us: see RunRequest::shared and Run::shared.
  /// A program finds it as descriptor 3, and at the path in $GAUNTLET_SHARED. In the C and C++ that
  /// we link, `unsigned char* gauntlet_shared_memory` points at it before any initialiser runs.
  Bytes shared;

  /// Python source that a warm Python driver executes once, with `shared`, an `mmap` of that
  /// memory, among its globals. The driver calls those of these functions that it defines:
  /// `compile_program(source: bytes, path: str)` for the code to run, once; `before_run()`; and
  /// `after_run()`.
  std::string python_hook;

  /// Whether a warm launcher may run many inputs in one process, where it could fork.
  bool reuse_process = true;
};

/// Starts the program afresh for each input, as a judge does.
std::unique_ptr<Launcher> cold_launcher(const Sandbox& sandbox, const Program& program,
                                        const Limits& limits, const LaunchOptions& options = {});

/// Thrown by `warm_launcher` or its runs. The message says why, in a clause.
class CannotKeepWarm : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// Pays for the program's start-up once. Its runs are hints, which a cold run must confirm.
std::unique_ptr<Launcher> warm_launcher(const Toolchain& toolchain, const Program& program,
                                        const Limits& limits, const LaunchOptions& options = {});

/// For a problem's own programs: warm for as long as that gives what a cold run gives. The first
/// run, a sample of the others, and each that a signal or a limit on space ends, are cold. At a
/// difference it steps down, at last to cold runs, so it never throws CannotKeepWarm.
std::unique_ptr<Launcher> checked_launcher(const Toolchain& toolchain, const Program& program,
                                           const Limits& limits, const LaunchOptions& options = {});

}  // namespace gauntlet
