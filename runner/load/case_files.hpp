#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "runner/load/listing.hpp"
#include "runner/problem/case_setup.hpp"

namespace gauntlet {

/// Where one test case is stored.
struct StoredCase {
  std::string name;  ///< Such as "secret/group/01".
  std::filesystem::path input;
  std::optional<std::filesystem::path> answer;
  CaseSetup setup;
  /// What prints the input where its file is missing: a program, and its arguments.
  std::optional<std::pair<std::filesystem::path, Flags>> generator;
};

/// Pairs the files in and below `folder` by the usual naming schemes: samples first, then in
/// natural order. Subfolders that hold saved counterexamples or other problems are passed over,
/// as are those in `graded`. `warnings` is told of answers to no input.
std::vector<StoredCase> find_case_files(const std::filesystem::path& folder, const Paths& graded,
                                        Warnings& warnings);

/// The answer to one input file, by the same schemes, or else under its name with another ending.
std::optional<std::filesystem::path> answer_beside(const std::filesystem::path& input);

/// Whether a file is a test's input or answer by its name alone.
bool is_named_as_test_file(const std::filesystem::path& file);

/// Says that these files, one or more, are not run. `cure` is a sentence.
std::string passed_over_warning(const Paths& files, std::string_view cure);

}  // namespace gauntlet
