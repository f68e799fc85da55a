#pragma once

#include <string>
#include <vector>

#include "runner/toolchain/precompiled.hpp"
#include "runner/toolchain/sources.hpp"
#include "runner/toolchain/tool.hpp"

namespace gauntlet {

/// All that decides what a compilation makes.
struct Recipe {
  Sources sources;
  Tool tool;
  std::vector<Words> attempts;  ///< The tool's arguments, tried in order until one succeeds.
  bool sanitized = false;
};

/// The recipe for `sources` by their language's `compile` commands, which `tool` starts.
Recipe recipe_for(Sources sources, Tool tool, bool sanitize);

std::string fingerprint_of(const Recipe& recipe);

/// A `compile` command with its blanks filled.
Words with_sources(const Words& arguments, const Sources& sources);

struct Compilation {
  bool succeeded = false;
  Words products;         ///< The files that it made.
  std::string complaint;  ///< What the compiler said, as raw bytes, or the limit that it broke.
};

/// Runs the compiler, confined and within limits, and leaves its products in `folder`.
/// `precompiled` may be null.
Compilation compile(const Sandbox& sandbox, const Recipe& recipe,
                    const std::filesystem::path& folder, PrecompiledFiles* precompiled);

}  // namespace gauntlet
