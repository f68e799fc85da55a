#pragma once

#include <linux/seccomp.h>

#include "runner/supervisor/protocol.hpp"

namespace gauntlet::supervisor {

/// Makes a program's `stat`, `lstat` or `newfstatat` call for it, and returns 0 or an `errno`.
/// Outside `setup.view` there seem to be no files, and folders have no size or dates.
int answer_status_call(const Setup& setup, int listener, const seccomp_notif& call);

}  // namespace gauntlet::supervisor
