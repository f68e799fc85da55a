#pragma once

#include <filesystem>
#include <set>
#include <string>

#include "runner/process/limits.hpp"

namespace gauntlet {

using Warnings = std::set<std::string>;

/// A path as a message may print it.
std::string shown(const std::filesystem::path& path);

/// A text file, tidied of the ways people save it. Empty if there is no such file.
std::string read_text(const std::filesystem::path& file, Bytes limit = mebibytes(1));

}  // namespace gauntlet
