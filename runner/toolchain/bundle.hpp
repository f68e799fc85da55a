#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "runner/process/files.hpp"
#include "runner/toolchain/sources.hpp"

// A build passes from the compiler's workspace to the cache and to the folder that it runs from as
// one string, so nothing but plain files comes out of a workspace.

namespace gauntlet {

/// The regular files below `workspace`, other than `sources` that are as they were.
std::string bundle_products(const std::filesystem::path& workspace,
                            const std::vector<SourceFile>& sources);

void unbundle(std::string_view bundle, const std::filesystem::path& folder);

void place_sources(const std::vector<SourceFile>& sources, const std::filesystem::path& folder);

/// Lets a confined program read all that `folder` holds, though it may run as another user.
void open_to_sandbox(const TemporaryFolder& folder);

}  // namespace gauntlet
