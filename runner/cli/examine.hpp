#pragma once

#include <functional>
#include <string>

#include "runner/classroom/roster.hpp"
#include "runner/cli/console.hpp"
#include "runner/cli/context.hpp"
#include "runner/diagnose/diagnose.hpp"

// The steps that every command which judges a submission shares.

namespace gauntlet {

/// What a command does with a submission that was built. It fills in `result` as it goes.
using Examination = std::function<void(const BuiltSubmission& built, SubmissionResult& result)>;

/// Builds a submission and examines it. A compile error, a judge error and an interrupt all end up
/// in the result; the UsageError for a file that is no program gets through.
SubmissionResult examine(const Context& context, const Submission& submission,
                         const Examination& examination);

/// As `examine`, but whatever is wrong with the submission only earns it a compile error.
SubmissionResult examine_among_others(const Context& context, const Submission& submission,
                                      const Examination& examination);

/// The report of a command whose second operand is its one submission, explained if it failed.
Report examine_operand(const Context& context, Progress& progress, const Examination& examination);

/// Judges the one input that `try` and `shrink` take, and notes the run in `result`.
Judgement judge_given_input(const Context& context, const BuiltSubmission& built, std::string input,
                            SubmissionResult& result);

/// Looks for the causes of the counterexamples in `result`, if it has any.
void explain(const Context& context, const BuiltSubmission& built, SubmissionResult& result);

/// Saves a report's counterexamples and delivers it.
ExitStatus save_and_deliver(const Context& context, Report& report);

/// Shows how far shrinking has come.
std::function<void(int runs, std::uint64_t bytes)> shrinking_shown_on(Progress& progress);

}  // namespace gauntlet
