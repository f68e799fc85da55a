#pragma once

#include <string>
#include <vector>

#include "runner/sandbox/sandbox.hpp"

namespace gauntlet {

/// Where a jail without a workspace has its scratch folder, which lives in memory.
constexpr const char* jail_scratch = "/scratch";

/// The bubblewrap command that builds a jail for `policy`; the program to run in it follows.
/// With `as_root` that program starts as root, with just the rights that it needs to leave it.
/// JudgeError if bubblewrap is not installed.
std::vector<std::string> jail_command(const Sandbox& sandbox, const Policy& policy, bool as_root);

}  // namespace gauntlet
