#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "runner/process/run.hpp"

namespace gauntlet {

using Flags = std::vector<std::string>;

/// What a package says about running and checking one case.
struct CaseSetup {
  Flags output;                                ///< For the checkers, or the comparison.
  std::string checker;                         ///< The only one that counts. Empty for all.
  Flags input;                                 ///< For every input validator.
  std::map<std::string, Flags> input_by_name;  ///< For some of them, in place of `input`.
  Flags arguments;                             ///< For the submission.
  std::optional<std::filesystem::path> files;  ///< What the submission finds in its folder.

  bool reaches_submission() const { return !arguments.empty() || files; }
  bool operator==(const CaseSetup&) const = default;
};

/// What `setup.files` holds, a folder before its files.
std::vector<WorkingFile> files_of(const CaseSetup& setup);

/// All of a setup, to be hashed. Its files count by their content.
std::string text_of(const CaseSetup& setup);

}  // namespace gauntlet
