#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "runner/load/metadata.hpp"
#include "runner/load/validator_flags.hpp"

namespace gauntlet {

/// What a package's validators are told about one case.
struct CaseFlags {
  Flags output;
  Flags input;                                 ///< For every input validator.
  std::map<std::string, Flags> input_by_name;  ///< For some of them, in place of `input`.

  /// An input validator is named with its extension or without it.
  const Flags& input_for(const std::filesystem::path& validator) const;
  bool operator==(const CaseFlags&) const = default;
};

struct PackageCase {
  std::string name;  ///< Such as "secret/group/01".
  std::filesystem::path input;
  std::filesystem::path answer;
  CaseFlags flags;
};

/// The `data/` folder of an ICPC package.
struct PackageData {
  std::vector<PackageCase> cases;  ///< Samples first, then in the order of their names.
  CaseFlags usual_flags;           ///< For an input that is none of the cases.
  Warnings warnings;
};

/// UsageError for a case without an answer, and for data that would be misjudged.
PackageData read_package_data(const std::filesystem::path& package, const Metadata& metadata);

}  // namespace gauntlet
