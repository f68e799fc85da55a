#pragma once

#include <filesystem>

#include "runner/result/results.hpp"

namespace gauntlet {

/// UsageError if pages written to `folder` could replace one that someone has changed.
void check_feedback_folder(const std::filesystem::path& folder, bool force);

/// Writes a page for each of `report.for_students`, named after the student.
void write_feedback(const Report& report, const std::filesystem::path& folder);

}  // namespace gauntlet
