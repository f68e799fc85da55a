#pragma once

#include "runner/supervisor/protocol.hpp"

namespace gauntlet::supervisor {

// The seccomp filter may hand calls to the mediator, a thread of the supervisor that is not under
// the filter. It answers the `stat` calls itself, since Landlock does not guard them. It lets calls
// for memory or a thread go on, and only notes those that an inherited limit is about to refuse.

/// Starts the thread, which waits for `mediate`. Call it before the filter is installed.
void start_mediator(const Setup& setup);
/// Takes the filter's listener.
void mediate(int listener);

/// What the mediator has seen since the last call.
Refusals take_refusals();

}  // namespace gauntlet::supervisor
