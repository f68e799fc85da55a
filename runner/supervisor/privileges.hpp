#pragma once

#include "runner/supervisor/protocol.hpp"

namespace gauntlet::supervisor {

/// Gives up for good all that `setup` says the supervisor and its children may not do.
void drop_privileges(const Setup& setup);

/// Lets the calling process signal only itself. Negative on failure, with `errno` set.
int fence_signals();

}  // namespace gauntlet::supervisor
