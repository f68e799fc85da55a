#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "runner/load/listing.hpp"

namespace gauntlet {

/// Where one test case is stored.
struct CaseFiles {
  std::string name;
  std::filesystem::path input;
  std::optional<std::filesystem::path> answer;
};

struct FoundCases {
  std::vector<CaseFiles> cases;
  Paths unpaired;  ///< Named as answers are, but the answer to no input.
};

/// Pairs the files in and below `folder` by the usual naming schemes: samples first, then in
/// natural order. Subfolders that hold saved counterexamples or other problems are passed over.
FoundCases find_case_files(const std::filesystem::path& folder);

/// Whether a file is a test's input or answer by its name alone.
bool is_named_as_test_file(const std::filesystem::path& file);

/// Says that these files, one or more, are not run. `cure` is a sentence.
std::string passed_over_warning(const Paths& files, std::string_view cure);

}  // namespace gauntlet
