#pragma once

#include <cstddef>
#include <string>

#include "runner/result/results.hpp"

namespace gauntlet {

/// A submission's result as one row of a table.
struct Tally {
  std::size_t passed = 0;
  std::size_t cases = 0;    ///< With a score, both leave out the cases that are beside the mark.
  Usage peak;               ///< The largest of each measure over the cases that were run.
  std::string failed_case;  ///< The first that failed, if any did.
  std::string reason;       ///< What went wrong, on one line. Safe to print.
  std::string beside;       ///< What became of the cases beside the mark, in a sentence.

  void fields(auto& field) {
    field("passed", passed);
    field("cases", cases);
    field("beside", beside);
    field("cpu_ms", peak.cpu);
    field("memory_kib", peak.memory);
    field("failed_case", failed_case);
    field("reason", reason);
  }
};

Tally tally_of(const SubmissionResult& result);

/// A row's `why`, followed by the warnings, such as which of a student's files was chosen.
std::string with_warnings(std::string why, const SubmissionResult& result);

}  // namespace gauntlet
