#pragma once

#include "runner/load/listing.hpp"
#include "runner/problem/submission_rules.hpp"
#include "runner/process/yaml.hpp"

namespace gauntlet {

/// Adds `entry`, `provided_files` and `data_files` from the gauntlet.yaml of `folder` to `rules`.
/// Returns the files that they name, which are no tests. UsageError for one that is missing.
Paths read_assignment(const Yaml& settings, const std::filesystem::path& folder,
                      SubmissionRules& rules);

}  // namespace gauntlet
