#pragma once

#include <filesystem>
#include <string_view>

#include "runner/language/language.hpp"
#include "runner/toolchain/toolchain.hpp"

// What kind of program a file is. A UsageError here names the file, the cause and the cure.

namespace gauntlet {

/// Refuses anything but a folder or a regular file that holds something.
void check_present(const std::filesystem::path& submission);

/// By the option, or else by the file's first bytes `head`, its extension or its `#!` line.
const Language& language_of_file(const std::filesystem::path& file, std::string_view head,
                                 const Config& config, const BuildOptions& options);

bool is_program_file(const std::filesystem::path& file, const Config& config);

}  // namespace gauntlet
