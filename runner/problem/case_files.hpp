#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace gauntlet {

/// Where one test case is stored.
struct CaseFiles {
  std::string name;
  std::filesystem::path input;
  std::optional<std::filesystem::path> answer;
};

/// Pairs the files in and below `folder` by the usual naming schemes: samples first, then in
/// natural order. Subfolders that hold saved counterexamples or other problems are passed over.
std::vector<CaseFiles> find_case_files(const std::filesystem::path& folder);

}  // namespace gauntlet
