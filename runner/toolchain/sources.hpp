#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "runner/toolchain/language.hpp"
#include "runner/toolchain/toolchain.hpp"

namespace gauntlet {

constexpr Bytes largest_sources = mebibytes(16);
constexpr std::size_t most_source_files = 500;

/// Tools see a private copy of each source, under a name that they can cope with.
struct SourceName {
  std::string copy;      ///< Relative to the program's folder.
  std::string original;  ///< As the user knows it, without the submission's own folder.
};

struct SourceFile {
  SourceName name;
  std::string text;
  bool compiled = true;  ///< False for a header or another file that is only copied.
  bool executable = false;
};

/// One program's files, decoded and named as its tools need them.
struct Sources {
  const Language* language = nullptr;
  std::vector<SourceFile> files;
  std::string main_file;   ///< The copy that an interpreter starts with.
  std::string main_class;  ///< For Java; empty when no class has a `main`.
  std::string choice;      ///< Which file was taken, if another could have been. Safe to print.
};

/// Reads a single source file, and in a problem package the files beside it that it uses.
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
