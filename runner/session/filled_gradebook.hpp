#pragma once

#include "runner/classroom/gradebook.hpp"
#include "runner/session/grade.hpp"

namespace gauntlet {

/// The copy of a gradebook that is to get a class's marks.
class GradebookCopy {
 public:
  /// UsageError, before any grading, if the gradebook cannot be matched or the copy would replace
  /// someone's work.
  GradebookCopy(const GradebookRequest& request, const std::string& problem, const Roster& roster);

  /// JudgeError if it cannot be written.
  FilledGradebook write(const std::vector<SubmissionResult>& results) const;

 private:
  Gradebook gradebook_;
  std::filesystem::path copy_;
};

}  // namespace gauntlet
