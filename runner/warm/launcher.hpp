#pragma once

#include <memory>
#include <stdexcept>

#include "runner/toolchain/toolchain.hpp"

namespace gauntlet {

/// Runs one program on one input after another, under fixed limits. For one thread at a time.
class Launcher {
 public:
  virtual ~Launcher() = default;
  virtual Run run(const Content& input) = 0;
};

/// Starts the program afresh for each input, as a judge does.
std::unique_ptr<Launcher> cold_launcher(const Sandbox& sandbox, const Program& program,
                                        const Limits& limits);

/// Thrown by `warm_launcher` or its runs. The message says why, in a clause.
class CannotKeepWarm : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// Pays for the program's start-up once. Its runs are hints, which a cold run must confirm.
std::unique_ptr<Launcher> warm_launcher(const Toolchain& toolchain, const Program& program,
                                        const Limits& limits);

}  // namespace gauntlet
