#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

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

  bool operator==(const CaseSetup&) const = default;
};

/// All of a setup, to be hashed. Its files count by their content.
std::string text_of(const CaseSetup& setup);

}  // namespace gauntlet
