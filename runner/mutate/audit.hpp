#pragma once

#include <chrono>
#include <functional>
#include <span>
#include <vector>

#include "runner/diagnose/diagnose.hpp"
#include "runner/result/mending.hpp"

namespace gauntlet {

struct AuditOptions {
  std::uint64_t seed = 0;
  std::chrono::milliseconds budget{};
  int jobs = 1;
  std::function<void(std::string_view step)> on_step = [](std::string_view) {};
  bool format_is_guessed = false;  ///< Then its bounds are nobody's, and no test need reach them.
};

struct AuditResult {
  std::vector<PlantedMistake> mistakes;
  AuditSummary summary;
  std::vector<TestCase> cases;  ///< The summary's new cases, whole.
  std::vector<std::string> warnings;
};

/// Plants mistakes in solutions that pass `tests`, and finds which of those the tests let through
/// and a few cases that would not. There is at least one solution, none with an obstacle to
/// mutating.
AuditResult audit_tests(std::span<const BuiltSubmission> solutions, std::span<const TestCase> tests,
                        const AuditOptions& options);

}  // namespace gauntlet
