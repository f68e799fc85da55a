#pragma once

#include <filesystem>
#include <vector>

#include "runner/problem/problem.hpp"
#include "runner/result/results.hpp"

// Saved counterexamples, version 1: `<hash of the input>.in` and `.ans`, as plain as any judge's
// test data. A later version would have to mark itself with a file of its own.

namespace gauntlet {

/// Writes the pair into `folder` and sets `saved_as`.
void save_counterexample(const std::filesystem::path& folder, Counterexample& found);

/// The inputs saved in `folder`, smallest first, with the reference's answers as they are now.
/// One that is illegal is passed over with a warning. A missing folder holds none.
std::vector<TestCase> load_saved(const std::filesystem::path& folder, const Problem& problem,
                                 std::vector<std::string>& warnings);

/// "007-maze" for the seventh of `count` cases, so that names sort in the cases' order.
std::string numbered_stem(std::size_t position, std::size_t count, const std::string& scenario);

/// Writes `<stem>.in` and `<stem>.ans` into `folder`, or `<stem>-2.in` and so on when either name
/// is taken by other content. Returns the path of the input.
std::filesystem::path write_case(const std::filesystem::path& folder, const std::string& stem,
                                 const std::string& input, const std::string& answer);

}  // namespace gauntlet
