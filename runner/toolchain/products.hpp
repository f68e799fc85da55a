#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "runner/toolchain/cache.hpp"
#include "runner/toolchain/sources.hpp"

// How files get into a compiler's workspace, and from there to the cache and to the folder that the
// program runs from. None is ever held in memory whole: a compiler's output can be huge.

namespace gauntlet {

/// Writes those of `sources` that `folder` does not have yet.
void place_sources(const Sources& sources, const std::filesystem::path& folder);

/// Copies the regular files below `workspace` that are not `sources` as they were, and names them.
/// A compiler keeps what is only its own in hidden folders.
Words collect_products(const std::filesystem::path& workspace, const Sources& sources,
                       const std::filesystem::path& folder);

/// Names the files that a script left in `folder`, unless there is a link or one holds its path.
std::optional<Words> movable_products(const std::filesystem::path& folder);

bool has_links(const std::filesystem::path& folder);

/// Keeps each product under its own hash, and the list of them under `key`.
void store_products(Cache& cache, const std::string& key, const Words& products,
                    const std::filesystem::path& folder);

/// Whether all that was stored under `key` is now in `folder`, undamaged.
bool restore_products(const Cache& cache, const std::string& key,
                      const std::filesystem::path& folder);

/// Lets a confined program read all that `folder` holds, though it may run as another user.
void open_to_sandbox(const TemporaryFolder& folder);

}  // namespace gauntlet
