#pragma once

#include <array>
#include <filesystem>
#include <optional>

#include "runner/cli/command.hpp"
#include "runner/result/results.hpp"
#include "runner/session/fix.hpp"

namespace gauntlet {

/// Where a report goes: to standard output, and to the files that the options name.
struct Delivery {
  /// Adds `--csv`, `--junit`, `--html` and `--force`.
  void add_options(Parser& options);
  void add_force_option(Parser& options);
  /// Adds `--hint` and `--patch`.
  void add_fixing_options(Parser& options, Fixing& fixing);

  /// Refuses files that cannot or should not be written, before the work that they are to hold.
  void check() const;
  void check_patch(const Fixing& fixing, const std::filesystem::path& submission) const;

  /// Writes the files and prints the report. One that cannot be written costs no other. `problem`
  /// is PROBLEM as a printed command should spell it. Returns the status for the verdicts.
  ExitStatus deliver(Report report, const std::string& problem, Console& console) const;

  std::optional<std::filesystem::path> csv;
  std::optional<std::filesystem::path> junit;
  std::optional<std::filesystem::path> html;
  std::optional<std::filesystem::path> patch;
  bool force = false;          ///< Replace a file even if it is not an untouched report.
  bool class_findings = true;  ///< False leaves a class its table alone.
};

}  // namespace gauntlet
