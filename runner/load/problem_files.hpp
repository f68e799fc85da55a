#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <vector>

#include "runner/load/listing.hpp"
#include "runner/load/metadata.hpp"
#include "runner/load/package_data.hpp"
#include "runner/problem/promise.hpp"
#include "runner/process/files.hpp"

namespace gauntlet {

/// An input validator or an output checker.
struct ValidatorFile {
  std::filesystem::path path;
  std::optional<Protocol> protocol;  ///< To be learnt by running it, where nothing states it.
};

/// What a problem's folder holds, and which file plays which part.
struct ProblemFiles {
  std::filesystem::path folder;
  std::filesystem::path origin;  ///< What the user named, by which the problem is known again.
  Paths graded;                  ///< No source of tests.
  bool is_package = false;
  Metadata metadata;
  Settings settings;
  StoredData data;
  bool is_listed = false;  ///< Whether a package says what the tests are, so that none is added.
  std::vector<JurySubmission> submissions;

  std::optional<std::filesystem::path> reference;  ///< Unless an accepted submission stands in.
  std::optional<std::filesystem::path> generator;
  std::vector<ValidatorFile> input_validators;
  Paths validator_scripts;  ///< For checktestdata, or for VIVA, which gauntlet does not run.
  std::vector<ValidatorFile> checkers;
  std::optional<ValidatorFile> interactor;

  Warnings warnings;  ///< Of files and keys that seem meant to count, and do not.

  std::shared_ptr<const TemporaryFolder> unpacked;  ///< Holds `folder`, unless it is the user's.
  /// Holds the programs of a package with constants, which were copied to fill those in.
  std::shared_ptr<const TemporaryFolder> copies;
};

/// Reads settings and lists files, but runs nothing. UsageError for a folder that contradicts
/// itself, and for a problem that would be misjudged. No test is taken from `graded`.
ProblemFiles survey_problem(const std::filesystem::path& folder, const Paths& graded = {});

/// Narrows a problem to the cases of one test group, and to the flags that its validators get
/// there. UsageError if there is no such group.
void keep_group(const std::string& group, ProblemFiles& files);

/// What a package's `flags` and then its `gauntlet.yaml` say. `place` names the flags in an error.
Comparison package_comparison(const ProblemFiles& files, const Flags& flags,
                              const std::filesystem::path& place);

}  // namespace gauntlet
