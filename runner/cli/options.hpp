#pragma once

#include "runner/cli/command.hpp"
#include "runner/session/fuzz.hpp"

// The options that several commands share.

namespace gauntlet {

inline constexpr int most_runs = 1'000'000'000;
inline constexpr double most_budget = 1e7;

void add_sandbox_option(Parser& options, std::optional<SandboxLevel>& sandbox);

/// For a command that runs submissions: limits, language, comparison, jobs, seed and sandbox.
void add_running_options(Parser& options, Request& request);

/// `--out`, for a command that saves counterexamples.
void add_saving_option(Parser& options, Request& request);

/// For a command that looks for failures: `--no-shrink`, `--no-explain`, `--shard` and `--out`.
void add_finding_options(Parser& options, Request& request);

void add_scenario_option(Parser& options, Searching& searching);

/// `--runs`, `--budget` and `--scenario`.
void add_searching_options(Parser& options, Searching& searching);

/// All of `fuzz`'s own, with those for finding.
void add_fuzzing_options(Parser& options, FuzzRequest& request);

/// Takes the operands PROBLEM and SUBMISSION.
void take_problem_and_submission(std::span<const std::string> operands, Request& request);

/// The call as a shell command with its seed spelled out, less the options in `left_out` and those
/// that change no result.
std::string repeat_line(const Command& command, const Report& report,
                        std::vector<std::string_view> left_out);

/// A call that runs the same inputs as a search did: bound by their number, never by the clock.
std::string repeat_of_search(const Command& command, const FuzzRequest& request,
                             const Report& report);

}  // namespace gauntlet
