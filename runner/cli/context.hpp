#pragma once

#include <cstdint>
#include <filesystem>
#include <mutex>
#include <optional>
#include <string>

#include "runner/classroom/roster.hpp"
#include "runner/cli/arguments.hpp"
#include "runner/search/search.hpp"

namespace gauntlet {

inline constexpr int most_runs = 1'000'000'000;

/// What the shared options and the first operand, PROBLEM, mean for one call. The constructor
/// checks the options and loads the problem; after that any thread may use it.
class Context {
 public:
  explicit Context(const Arguments& given);

  const Arguments& arguments() const { return arguments_; }
  /// With `--compare` and `--tolerance` applied.
  const Problem& problem() const { return problem_; }
  /// Chooses the sandbox on first use, so a command that runs nothing needs none.
  const Toolchain& toolchain() const;

  int jobs() const { return jobs_; }
  /// `--seed`; else a fresh one for a search that is not a shard; else a fixed one.
  std::uint64_t seed() const { return seed_; }
  const std::optional<Shard>& shard() const { return shard_; }
  /// `--scenario`, or nothing for all of them.
  std::string scenario() const;
  /// `--out`, or the usual place.
  std::filesystem::path counterexample_folder() const;
  std::optional<std::chrono::milliseconds> budget() const;
  /// What the options say of a search. Unless they say otherwise, it lasts ten seconds.
  SearchOptions search_options() const;
  /// This call as a shell command with its seed spelled out, less the options in `left_out` and
  /// those that only choose a report's form.
  std::string repeat_line(std::vector<std::string_view> left_out) const;

  /// The submissions in these files, folders and zips. Says what it passed over.
  Roster roster(const std::vector<std::string>& paths) const;

  /// Builds a submission in the language that `--language` names, if it names one.
  Build build(const std::filesystem::path& submission) const;
  /// Where the problem states no time limit, the first call times its accepted submissions.
  Limits problem_limits() const;
  /// The problem's limits with the language's allowance, unless the command line gives others.
  Limits limits_for(const Program& program) const;
  Contestant contestant(const Program& program) const;

  /// The clean text of a file, or of standard input for none or "-". Throws IllegalInput.
  std::string legal_input(const std::optional<std::string>& file) const;
  /// UsageError, saying what to add, unless the problem can do this.
  void require_reference() const;
  void require_generator() const;

  /// A report on this call that has no submissions yet.
  Report new_report() const;

 private:
  const Arguments& arguments_;
  std::optional<SandboxLevel> sandbox_;
  std::optional<std::chrono::milliseconds> time_limit_;
  std::optional<Bytes> memory_limit_;
  int jobs_;
  std::optional<Shard> shard_;
  std::uint64_t seed_;
  mutable std::mutex toolchain_mutex_;
  mutable std::optional<Toolchain> toolchain_;
  Problem problem_;
  mutable std::mutex limits_mutex_;
  mutable std::optional<Limits> problem_limits_;
};

/// `--sandbox`, or nothing for `auto`.
std::optional<SandboxLevel> wanted_sandbox(const Arguments& arguments);

/// The bytes of a file, or of standard input for none or "-".
std::string read_input(const std::optional<std::string>& file);
/// What to call that input. Safe to print.
std::string name_of_input(const std::optional<std::string>& file);

}  // namespace gauntlet
