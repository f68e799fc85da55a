#pragma once

#include <filesystem>

#include "runner/toolchain/build_options.hpp"
#include "runner/toolchain/tool.hpp"

// What a program uses from outside itself.

namespace gauntlet {

/// Adds the headers and modules around `source`, a file or a folder, that `sources` use, and those
/// that they use. Other programs are left alone, except in a package.
void add_neighbours(const std::filesystem::path& source, const BuildOptions& options,
                    Sources& sources);

/// Folders that the user's shell would search, such as those of `PYTHONPATH`.
struct Libraries {
  std::vector<std::filesystem::path> folders;
  Words environment;                            ///< The variables that name them.
  std::optional<std::filesystem::path> nearby;  ///< Found by its name, as `node_modules` is.
  std::string identity;                         ///< Changes when a source in them does.

  /// What `{libraries}` stands for: each folder after a colon.
  std::string as_search_path() const;
};

/// Leaves out a folder that holds the user's home, or a program that may not take its neighbours.
Libraries libraries_for(const std::filesystem::path& source, const BuildOptions& options,
                        const Language& language);

}  // namespace gauntlet
