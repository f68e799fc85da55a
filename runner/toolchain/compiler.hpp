#pragma once

#include <optional>
#include <string>
#include <vector>

#include "runner/toolchain/neighbours.hpp"
#include "runner/toolchain/precompiled.hpp"
#include "runner/toolchain/sources.hpp"
#include "runner/toolchain/tool.hpp"

namespace gauntlet {

/// All that decides how a program is built and started.
struct Recipe {
  Sources sources;
  Tool tool;
  std::vector<Words> attempts;  ///< The tool's arguments, tried in order until one succeeds.
  Libraries libraries;
  Limits limits{.time = std::chrono::seconds(60),
                .memory = mebibytes(2048),
                .output = mebibytes(4),
                .files = mebibytes(256)};
  Words runtime_options;  ///< Go after the first word of the language's `run`.
  Words environment;      ///< For runs, besides the language's.

  bool sanitized = false;
  bool in_place = false;  ///< A script builds it in the folder that it then runs from.
  bool precompiles = true;
  bool cached = true;
  bool tells_every_error = false;
};

Recipe varied(Recipe recipe, const Variant& variant);

/// Of all that decides what the compiler makes.
std::string fingerprint_of(const Recipe& recipe);

/// A `compile` command with its blanks filled.
Words with_sources(const Words& arguments, const Sources& sources, const Libraries& libraries = {});

struct Compilation {
  bool succeeded = false;
  std::size_t attempt = 0;        ///< The one that succeeded.
  std::optional<Words> products;  ///< The files that it made, if they work in any folder.
  std::string complaint;          ///< What the compiler said, as raw bytes, or the limit it broke.
};

/// Runs the compiler, confined and within limits, and leaves its products in `folder`.
/// `precompiled` may be null.
Compilation compile(const Sandbox& sandbox, const Recipe& recipe,
                    const std::filesystem::path& folder, PrecompiledFiles* precompiled);

}  // namespace gauntlet
