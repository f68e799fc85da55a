#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "runner/load/case_files.hpp"
#include "runner/load/metadata.hpp"
#include "runner/load/validator_flags.hpp"

namespace gauntlet {

/// The test cases that a problem keeps in files.
struct StoredData {
  std::vector<StoredCase> cases;  ///< Samples first.
  CaseSetup usual;                ///< For an input that is none of the cases.
  Warnings warnings;
};

/// The `data/` folder of an ICPC package, in the order of its names. UsageError for a case without
/// an answer, and for data that would be misjudged.
StoredData read_package_data(const std::filesystem::path& package, const Metadata& metadata);

/// Whether a package calls a program `name`, with its extension or without it.
bool is_named(const std::filesystem::path& program, const std::string& name);

const Flags& input_flags_for(const CaseSetup& setup, const std::filesystem::path& validator);

}  // namespace gauntlet
