#pragma once

#include <filesystem>
#include <string>

#include "reference/embedded.hpp"
#include "runner/problem/problem.hpp"
#include "runner/toolchain/toolchain.hpp"

namespace gauntlet {

struct LoadOptions {
  std::vector<std::filesystem::path> graded;  ///< What is being graded is never a source of tests.
  std::optional<std::string> group;  ///< The one test group to keep, with its validators' flags.
};

/// The problem in a folder or zip: a format and a reference, a plain folder of tests, or an ICPC
/// package. Nothing is compiled or run until it is needed. UsageError when it is none of these, or
/// of a kind that cannot be judged here.
///
/// `checker.validate` and `load_cases` are always set; `reference.solve` and the generator's
/// functions only where the folder offers them. `warn` hears of what is passed over, now or later.
Problem load_problem(const std::filesystem::path& path, const Toolchain& toolchain,
                     const Warn& warn, const LoadOptions& options = {});

struct ProblemFiles;

/// The problem that these files make, however they were found.
Problem problem_from(ProblemFiles surveyed, const std::string& name, const Toolchain& toolchain,
                     const Warn& warn);

/// The package below `<name>/` among `files`: its name, title, limits, comparison, cases, folder
/// and submissions. The caller adds the format, reference, checker and generator.
Problem embedded_package(EmbeddedFiles files, const std::string& name);

}  // namespace gauntlet
