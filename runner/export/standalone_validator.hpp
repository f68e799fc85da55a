#pragma once

#include <filesystem>

#include "reference/embedded.hpp"
#include "runner/export/file_set.hpp"

namespace gauntlet {

/// The files in `exported/`, which go into exported packages.
EmbeddedFiles exported_files();

/// The sources of the format language, which are the one copy of its rules.
EmbeddedFiles reader_sources();

/// Adds a format file, and an input validator that takes its clean inputs and no others. That
/// validator is gauntlet's own reader, as source that a judge builds.
void add_format(FileSet& package, const std::filesystem::path& format_file);

}  // namespace gauntlet
