#pragma once

#include <span>
#include <vector>

#include "runner/process/descriptor.hpp"
#include "runner/supervisor/protocol.hpp"

namespace gauntlet::supervisor {

/// All that it takes to start one program.
struct Launch {
  const Setup& setup;
  const Descriptor& ruleset;
  Limits limits;
  std::vector<char*> words;        ///< Ends with a null pointer.
  std::vector<char*> environment;  ///< Ends with a null pointer.
  std::span<const Descriptor> descriptors;
};

/// Starts the program as the leader of a new process group. Throws Failure.
pid_t spawn(const Launch& launch);

}  // namespace gauntlet::supervisor
