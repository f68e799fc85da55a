#pragma once

#include <filesystem>
#include <vector>

#include "runner/load/metadata.hpp"
#include "runner/problem/promise.hpp"

namespace gauntlet {

/// The programs in `<package>/submissions/*/`, by name, each with what its folder,
/// `submissions.yaml` and `gauntlet.yaml` promise.
std::vector<JurySubmission> read_submissions(const std::filesystem::path& package,
                                             const Metadata& metadata, const Settings& settings,
                                             Warnings& warnings);

/// What a folder of `submissions/`, such as "wrong_answer", promises. Nothing for an unknown one.
Promise promise_of_folder(const std::string& name, bool legacy);

}  // namespace gauntlet
