#pragma once

#include <string>

#include "runner/supervisor/protocol.hpp"

namespace gauntlet {

// The limits that gauntlet inherits from its shell. A soft one is lifted. A hard one cannot be, and
// then makes a judge error of each failure that it may have caused, and of no other.

/// For this process and all that it starts. JudgeError if too few files may be open.
void lift_inherited_limits();

/// The hard limits that could stop a program, as in "; `ulimit -v` allows only 2 GiB". Often empty.
std::string describe_inherited_limits();

/// Whether the supervisor must watch calls for memory, or for threads, to know of a refusal.
bool addresses_are_limited();
bool threads_are_limited();

/// JudgeError if an inherited limit may be why `run`, which printed `printed`, failed.
void refuse_doubtful_failure(const supervisor::Reply& run, const Limits& limits, Bytes printed);

}  // namespace gauntlet
