#pragma once

#include <filesystem>

#include "runner/cli/context.hpp"

namespace gauntlet {

/// `generate --against`: writes a small set that breaks the submissions, and tells which breaks
/// which.
ExitStatus generate_against(const Context& context, const std::filesystem::path& folder);

}  // namespace gauntlet
