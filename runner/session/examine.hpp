#pragma once

#include <functional>
#include <string>

#include "runner/diagnose/diagnose.hpp"
#include "runner/search/minimise.hpp"
#include "runner/session/context.hpp"

// The steps that every request to judge a submission shares.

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

/// The report on a request's one submission, explained if it failed.
Report examine_alone(const Context& context, const Examination& examination);

/// Shows how far shrinking has come.
std::function<void(int runs, std::uint64_t bytes)> shrinking_shown_to(Listener& listener);

/// Adds `failure` to the counterexamples of `result`, shrunk unless the request says not to.
void add_counterexample(const Context& context, const BuiltSubmission& built,
                        const Judgement& failure, const MinimiseOptions& options,
                        SubmissionResult& result);

/// Looks for the causes of the counterexamples in `result`, if it has any.
void explain(const Context& context, const BuiltSubmission& built, SubmissionResult& result);

/// Saves a report's counterexamples, and notes in it where, or why not.
void save_counterexamples(const Context& context, Report& report);

}  // namespace gauntlet
