#pragma once

#include <chrono>
#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "runner/language/source.hpp"
#include "runner/language/words.hpp"
#include "runner/process/limits.hpp"

namespace gauntlet {

/// Files on disk, by the relative names that they get in a program.
using NamedFiles = std::map<std::string, std::filesystem::path>;

struct BuildOptions {
  std::optional<std::string> language;  ///< Overrides what the file's name and content suggest.
  /// The program is part of a problem and not a contestant's. Its links are followed, it takes its
  /// neighbours, and a folder brings all its files, which may be `build` and `run` scripts.
  bool from_package = false;
  /// What lies around the program is its author's, so a lone file takes the headers and modules
  /// that it uses from there. Never for one of a class.
  bool with_neighbours = false;
  bool assertions = false;  ///< Turns `assert` on, where a runtime has it off.

  /// The file to start in, if a folder has it. A lone file of that language gets this name.
  std::string entry;
  /// Added to the sources, in place of any namesake; a driver among them starts the program. They
  /// are listed by language, and those under "" go to each language that is not listed.
  std::map<std::string, NamedFiles> extra_files;
  NamedFiles data_files;  ///< Each run finds these in its working folder.

  std::optional<std::chrono::milliseconds> compile_time;
  std::optional<Bytes> compile_memory;
};

/// How a program is to differ from one that was built already.
struct Variant {
  std::map<std::string, std::string> texts;  ///< New text for sources, by `SourceName::copy`.
  std::vector<SourceFile> extra_files;       ///< Those that are `compiled` join `{sources}`.
  Words flags;                               ///< Go at the end of the compiler's command.
  Words drop_flags;                          ///< Taken from it. `-O*` is any that starts so.
  Words environment;                         ///< `NAME=value`, for its runs.
  bool sanitize = false;                     ///< Ignored where the language has no sanitizers.
  bool quick =
      false;  ///< No optimising and no warnings, and `CompileError::whole` has every error.
  bool cached = true;  ///< False for a build that will not be wanted again.
};

}  // namespace gauntlet
