#pragma once

#include <chrono>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "runner/diagnose/diagnose.hpp"
#include "runner/result/mending.hpp"
#include "runner/search/search.hpp"

namespace gauntlet {

struct RepairOptions {
  std::uint64_t seed = 0;
  std::chrono::milliseconds budget{};
  int jobs = 1;
  std::vector<TestCase> failures;  ///< Known to fail. At least one.
  bool hangs = false;              ///< One of them is small, and yet runs out of time.
  std::vector<TestCase> stored;    ///< Saved cases and the problem's tests.
  /// What a repair is searched under: the problem, or each reading of its guessed format.
  std::vector<Problem> readings;
  IsIllegal is_illegal;  ///< For the readings that are guesses. May be empty.
  std::vector<Cause> causes;
  std::function<void(std::string_view step)> on_step = [](std::string_view) {};
};

struct RepairResult {
  RepairSearch search;
  std::vector<SuspectLine> suspects;
  std::optional<Repair> repair;  ///< Without its patch.
};

/// Ranks the lines of a failing program, and looks for a few small changes with which a plain build
/// passes the stored cases and a fresh search. Only the reference's answers are used, never its
/// source. The program must have no obstacle to mutating. An interrupt ends it with what is known.
RepairResult find_repair(const BuiltSubmission& built, const RepairOptions& options);

}  // namespace gauntlet
