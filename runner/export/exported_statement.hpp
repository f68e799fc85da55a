#pragma once

#include <string>

#include "runner/export/file_set.hpp"
#include "runner/load/problem_files.hpp"

namespace gauntlet {

/// Adds the problem's statement in LaTeX to `package`. Where it has none, this writes a plain one
/// from its Markdown or its input format, and returns false.
bool export_statement(const std::string& title, const ProblemFiles& files, FileSet& package);

}  // namespace gauntlet
