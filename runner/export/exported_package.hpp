#pragma once

#include <string>
#include <vector>

#include "runner/export/file_set.hpp"
#include "runner/load/problem_files.hpp"
#include "runner/problem/problem.hpp"
#include "runner/toolchain/toolchain.hpp"

namespace gauntlet {

/// A problem as an ICPC package of the legacy version.
struct ExportedPackage {
  FileSet files;
  std::size_t cases = 0;
  std::vector<std::string> notes;  ///< What a judge will do otherwise, or is left to the user.
};

/// The same problem and counterexamples give the same files, and a further counterexample only adds
/// two. They may refer to those of `source`, which must outlive them.
ExportedPackage export_package(const Problem& problem, const ProblemFiles& source,
                               const std::vector<TestCase>& counterexamples,
                               const Toolchain& toolchain);

}  // namespace gauntlet
