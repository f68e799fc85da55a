#pragma once

#include <filesystem>

#include "runner/process/descriptor.hpp"
#include "runner/sandbox/sandbox.hpp"

namespace gauntlet {

/// The versions of Landlock from which it guards a file's length, and keeps signals in.
constexpr int landlock_guards_length = 3;
constexpr int landlock_scopes_signals = 6;

/// The kernel's version of Landlock, or 0 with `errno` set.
int kernel_landlock_version();

/// The Landlock rules of one box: read the system and what `policy` names, write only in `folder`.
class Ruleset {
 public:
  Ruleset(const Sandbox& sandbox, const Policy& policy, const std::filesystem::path& folder);

  /// Holds for the programs that start from now on.
  void allow_reading(const std::filesystem::path& path);

  int descriptor() const { return ruleset_.get(); }

 private:
  void allow(const std::filesystem::path& path, std::uint64_t rights);
  void allow_reading_around(const std::filesystem::path& path,
                            const std::vector<std::filesystem::path>& holes);

  std::uint64_t known_rights_;
  Descriptor ruleset_;
};

}  // namespace gauntlet
