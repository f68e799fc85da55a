#pragma once

#include <functional>
#include <optional>
#include <string>

#include "runner/problem/problem.hpp"
#include "runner/process/run.hpp"

namespace gauntlet {

/// What became of one case that an interactor, or a checker of several passes, conducted.
struct Refereed {
  Run run;  ///< The program's last, with the usage of its costliest.
  /// The problem's word on it. Nothing where the way in which the program ended decides.
  std::optional<Compared> ruling;
  /// Lines to the program start with '<' and its own with '>', and "---" parts two passes.
  /// One blank line if nothing was said.
  std::string transcript;
  Content report;           ///< What a testlib interactor wrote for the checker.
  bool deadlocked = false;  ///< The program and the interactor each waited for the other.
};

/// Conducts one program through one case after another. For one thread at a time.
class Referee {
 public:
  virtual ~Referee() = default;
  /// Keeping the transcript of a dialogue slows it down. CheckerFailed when there is no verdict.
  virtual Refereed conduct(const TestCase& test, bool with_transcript) = 0;
};

/// What a program is given for a case: its input, and any arguments and files.
RunRequest request_for(const TestCase& test);

}  // namespace gauntlet
