#pragma once

#include <functional>
#include <optional>

#include "runner/load/problem_files.hpp"
#include "runner/problem/problem.hpp"

namespace gauntlet {

/// The folder's reference, or else an accepted submission, which stands in for one.
std::optional<JurySubmission> trusted_solution(const ProblemFiles& files,
                                               const Toolchain& toolchain);

/// Makes `reference` answer for `problem`. `vouch` is called before each answer that counts, and
/// throws if the reference is not to be trusted.
void add_reference(const JuryProgram& reference, const Toolchain& toolchain,
                   const std::function<void()>& vouch, Problem& problem);

}  // namespace gauntlet
