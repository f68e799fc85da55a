#pragma once

#include <filesystem>
#include <vector>

#include "runner/problem/problem.hpp"

namespace gauntlet {

/// The cases in a folder and those below it, in any of the usual naming schemes, in natural order
/// (2 before 10). An input without an answer file is answered by the problem's reference.
/// A folder without cases gives none. UsageError for a missing folder or an illegal input.
std::vector<TestCase> load_test_folder(const std::filesystem::path& folder, const Problem& problem);

/// Confirms the stored answers of the first few small cases. The others are confirmed only when a
/// program differs from them, since a reference may be slow.
void confirm_small_answers(const std::vector<TestCase>& cases, const Problem& problem);

}  // namespace gauntlet
