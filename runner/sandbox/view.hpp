#pragma once

#include <array>
#include <filesystem>
#include <vector>

#include "runner/sandbox/sandbox.hpp"

namespace gauntlet {

// What a confined program sees of the machine. The jail and Landlock are built from the same lists.

inline constexpr std::array usable_devices{"/dev/null", "/dev/zero", "/dev/random", "/dev/urandom"};

/// The system's programs, libraries and their settings, as far as this machine has them.
const std::vector<std::filesystem::path>& system_paths();

/// What `policy` adds to those. None of them lies in another.
std::vector<std::filesystem::path> extra_paths(const Policy& policy);

}  // namespace gauntlet
