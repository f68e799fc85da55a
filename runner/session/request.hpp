#pragma once

#include <chrono>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <tuple>
#include <vector>

#include "checker/compare.hpp"
#include "runner/result/results.hpp"
#include "runner/sandbox/sandbox.hpp"

/// Marks a part of a request as deciding the result, so that `job_settings` can hash it. It must
/// name every member in order: a struct with one more does not compile.
#define GAUNTLET_DECIDES(...)              \
  static auto members(const auto& whole) { \
    const auto& [__VA_ARGS__] = whole;     \
    return std::tie(__VA_ARGS__);          \
  }

namespace gauntlet {

/// How a submission is judged. What is not given is as the problem says.
struct Judging {
  std::optional<std::chrono::milliseconds> time_limit;
  std::optional<Bytes> memory_limit;
  std::optional<std::string> language;
  std::optional<CompareMode> compare;
  std::optional<double> tolerance;
  bool ignore_case = false;
  bool shrink = true;
  bool explain = true;
  std::optional<std::string> group;  ///< The one test group whose inputs count as legal.

  GAUNTLET_DECIDES(time_limit, memory_limit, language, compare, tolerance, ignore_case, shrink,
                   explain, group)
};

/// Which inputs a search tries. With neither bound it lasts ten seconds.
struct Searching {
  std::optional<std::uint64_t> runs;
  std::optional<std::chrono::milliseconds> budget;
  std::optional<std::string> scenario;

  GAUNTLET_DECIDES(runs, budget, scenario)
};

/// What every request about a problem holds.
struct Request {
  std::string problem;                   ///< A built-in name or number, a folder or a zip.
  std::vector<std::string> submissions;  ///< Files, folders and zips, as the user named them.
  Judging judging;
  std::optional<std::uint64_t> seed;
  std::optional<SandboxLevel> sandbox;  ///< The strongest, unless given.
  std::optional<int> jobs;              ///< One a core, unless given.
  bool cold = false;
  std::optional<Shard> shard;
  std::optional<Counterexample> first;       ///< From an earlier report, to be run before all else.
  std::optional<std::filesystem::path> out;  ///< Where cases are written.
  std::string name_encoding;                 ///< Of students' names that are not UTF-8.
};

/// A file, or "-" for standard input.
using InputName = std::string;

}  // namespace gauntlet
