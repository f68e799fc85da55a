#pragma once

#include <atomic>
#include <functional>
#include <optional>

#include "runner/classroom/state.hpp"
#include "runner/session/test_set.hpp"
#include "runner/session/version_one_key.hpp"

namespace gauntlet {

/// Gives the earlier result of a case that need not be run again, or null.
using KnownCases = std::function<const CaseResult*(const TestCase&)>;

/// Grades with `--state`: runs only what has changed, and says how each mark moved. May be used
/// from any thread.
class Regrader {
 public:
  /// `earlier` is the last result, if its counterexamples and causes still hold as far as the
  /// hand-in and the judging go.
  using Grade = std::function<SubmissionResult(const KnownCases&, const SubmissionResult* earlier)>;

  /// `explains` is whether failures are looked into, and `cases` is this run's share of them.
  Regrader(const GradeRequest& request, const Context& context, const TestSet& set, bool explains,
           Shard cases);

  SubmissionResult result_for(const Submission& submission, const Grade& grade);

  /// Lets the case in `rerun` take the place of its earlier result in the next regrade.
  void note_rerun(const Submission& submission, const SubmissionResult& rerun);

  /// Tells the listener how much was not run again.
  void tell_savings(std::size_t submissions) const;

 private:
  std::string key_of(const Submission& submission) const;
  Grounds grounds_of(const Submission& submission) const;
  std::optional<SubmissionResult> from_version_one(const Submission& submission) const;
  void save(const Submission& submission, const Record& record);

  const Context& context_;
  const TestSet& set_;
  const bool explains_;
  const Shard shard_;
  const StateFolder state_;
  Grounds grounds_;
  std::optional<VersionOneKey> version_one_;
  std::atomic<std::size_t> reused_results_ = 0;
  std::atomic<std::size_t> reused_cases_ = 0;
  std::atomic<bool> save_failed_ = false;
};

}  // namespace gauntlet
