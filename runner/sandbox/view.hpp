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

/// What `policy` adds to those.
std::vector<std::filesystem::path> extra_paths(const Policy& policy);

/// A file or folder that is shown, and the hidden ones inside it.
struct ShownPath {
  std::filesystem::path path;                ///< As programs name it.
  std::filesystem::path real;                ///< Without links.
  std::vector<std::filesystem::path> holes;  ///< Relative to either. None lies in another.
};

/// All that a box may read. A path comes after any that it lies in, as it may fill part of a hole.
std::vector<ShownPath> view_for(const Sandbox& sandbox, const Policy& policy);

/// Whether `path` is `folder` or lies in it, by their names alone.
bool lies_in(const std::filesystem::path& path, const std::filesystem::path& folder);

}  // namespace gauntlet
