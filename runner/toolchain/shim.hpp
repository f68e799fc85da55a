#pragma once

#include <filesystem>
#include <optional>

#include "runner/language/dialect.hpp"

namespace gauntlet {

/// The program that `file` starts: itself, unless it is a version manager's shim (pyenv, rustup,
/// asdf, mise, volta), which needs the user's home folder and so cannot work when confined.
/// Nothing for a shim that leads nowhere, or for a compiler cache that poses as the compiler.
std::optional<std::filesystem::path> program_behind(const std::filesystem::path& file,
                                                    const Dialect& dialect);

}  // namespace gauntlet
