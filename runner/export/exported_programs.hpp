#pragma once

#include <string>
#include <vector>

#include "runner/export/file_set.hpp"
#include "runner/load/problem_files.hpp"
#include "runner/problem/problem.hpp"
#include "runner/toolchain/toolchain.hpp"

namespace gauntlet {

/// Adds a problem's validators, checkers and submissions to `package`, in a form that an ICPC judge
/// runs. Returns what the user should know about them, a sentence each.
std::vector<std::string> export_programs(const Problem& problem, const ProblemFiles& files,
                                         const Toolchain& toolchain, FileSet& package);

/// `name` in the few characters that a package's files may be named with.
std::string portable_name(std::string_view name);

}  // namespace gauntlet
