#pragma once

#include <chrono>
#include <filesystem>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "runner/load/jury_program.hpp"
#include "runner/load/settings.hpp"
#include "runner/problem/submission_rules.hpp"

namespace gauntlet {

/// How a time limit follows from the slowest run of the jury's solutions.
struct TimeRule {
  double multiplier = 5;
  std::chrono::milliseconds resolution{1000};

  std::chrono::milliseconds limit_for(std::chrono::microseconds slowest) const;
};

/// What the files that other judges read say about a problem.
struct Metadata {
  bool is_stated = false;  ///< Whether there is a `problem.yaml`.
  bool legacy = true;      ///< Of an ICPC package: false for 2025-09 and its drafts.
  std::string title;
  StatedLimits limits;
  Limits checker_limits = jury_limits;
  TimeRule time_rule;
  SubmissionRules rules;
  bool custom_validation = false;
  bool scored = false;
  bool interactive = false;
  int most_passes = 1;
  std::vector<std::string> validator_flags;
  /// Who made it and on what terms, under the legacy version's keys.
  std::map<std::string, std::string> credits;
  /// What replaces each `{{name}}` in the package's programs, by that whole sequence.
  std::map<std::string, std::string> constants;
  Warnings warnings;

  std::string with_constants(std::string text) const;
  /// Whether the package format tells a judge to act as if a file of this name were not there.
  bool ignores(const std::filesystem::path& file) const;
  /// As `entries_of`, less those, of which `told` hears.
  Paths entries_in(const std::filesystem::path& folder, Warnings& told) const;
};

/// Reads a `problem.yaml`. UsageError names a kind of problem that cannot be judged here.
Metadata metadata_from(const Yaml& document);

/// Reads `problem.yaml`, DOMjudge's files and CMS's `task.yaml`, whichever are in `folder`.
Metadata read_metadata(const std::filesystem::path& folder);

/// The package format's code for a language, as gauntlet names it.
std::string own_language_name(const std::string& code);

/// Throws the UsageError for a problem that would be misjudged. `what` completes "this problem".
[[noreturn]] void refuse_problem(std::string_view place, std::string_view what);

}  // namespace gauntlet
