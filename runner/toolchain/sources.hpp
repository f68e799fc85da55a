#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "runner/language/language.hpp"
#include "runner/toolchain/build_options.hpp"

namespace gauntlet {

constexpr Bytes largest_sources = mebibytes(16);
constexpr std::size_t most_source_files = 500;

/// Refuses a program whose sources are more or larger than that.
void check_size(const std::filesystem::path& program, std::size_t files, Bytes size);

/// Reads a single source file, and what `options` add to it.
Sources read_source_file(const std::filesystem::path& file, const Language& language,
                         const BuildOptions& options);

/// The file to build in place of a contestant's folder: its only one, or the only executable of a
/// folder without sources. UsageError if there are several such.
std::optional<std::filesystem::path> lone_program_in(const std::filesystem::path& folder,
                                                     const Config& config);

/// Reads the program in a folder. UsageError if it holds none, or several that are as likely.
Sources read_source_folder(const std::filesystem::path& folder, const Config& config,
                           const BuildOptions& options);

/// Reads every file of a problem package's program that has its own `build` or `run` script.
std::vector<SourceFile> read_scripted_folder(const std::filesystem::path& folder);

/// A program that is given as text.
Sources sources_from_text(const std::string& name, std::string_view text, const Language& language);

}  // namespace gauntlet
