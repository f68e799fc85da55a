#pragma once

#include <filesystem>
#include <vector>

#include "runner/problem/problem.hpp"
#include "runner/result/results.hpp"

// Saved counterexamples are as plain as any judge's test data: `<hash of the input>.in` and `.ans`.
// Version 2 puts the marks of an own problem between the two, as in `3fa2c1d9.a1b2d4e5.in`, so that
// problems of one name can share a folder. A case without marks belongs to any of them.

namespace gauntlet {

enum class Saving : std::uint8_t { written, already_there };

/// Writes the input into `folder`, with its answer if it has one, and sets `saved_as`.
Saving save_counterexample(const std::filesystem::path& folder, const Problem& problem,
                           Counterexample& found);
/// Removes a case by the path of its input, as far as it can.
void remove_saved(const std::filesystem::path& input);

/// The inputs saved in `folder` for `problem`, smallest first, without answers. One that is illegal
/// is passed over with a warning. A missing folder holds none; UsageError if it cannot be read.
std::vector<TestCase> load_saved(const std::filesystem::path& folder, const Problem& problem,
                                 std::vector<std::string>& warnings);

/// "007-maze" for the seventh of `count` cases, so that names sort in the cases' order.
std::string numbered_stem(std::size_t position, std::size_t count, const std::string& scenario);

/// Writes `<stem>.in` and `<stem>.ans` into `folder`, or `<stem>-2.in` and so on when either name
/// is taken by other content. Returns the path of the input. Safe beside other writers.
std::filesystem::path write_case(const std::filesystem::path& folder, const std::string& stem,
                                 const std::string& input, const std::string& answer);

}  // namespace gauntlet
