#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "runner/load/problem_files.hpp"

namespace gauntlet {

/// Changes whenever a problem's format, settings, flags or programs do. Builds those programs.
std::string fingerprint_of(const ProblemFiles& files, const Toolchain& toolchain);

/// A hash of the format, the main sources and the first tests: the same on every machine.
std::string essence_of(const ProblemFiles& files);

/// See Problem::identity.
std::vector<std::string> identity_of(const ProblemFiles& files);

}  // namespace gauntlet
