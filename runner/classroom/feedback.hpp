#pragma once

#include <set>
#include <string>
#include <vector>

#include "runner/problem/problem.hpp"
#include "runner/result/results.hpp"

namespace gauntlet {

/// Knows which tests students must not see: all but samples and generated cases.
class Secrets {
 public:
  /// With `shown`, no test is secret.
  Secrets(const std::vector<TestCase>& cases, bool shown);

  bool is_secret(const std::string& case_name) const { return names_.contains(case_name); }

  /// What of `result` its student may see. A program can print its input, so all that it printed
  /// on a secret test goes, and any sentence that was made from that.
  SubmissionResult redacted(const SubmissionResult& result) const;

 private:
  bool gives_away(const std::string& text) const;
  bool may_show(const Counterexample& found) const;

  std::set<std::string> names_;
  std::set<std::string> inputs_;  ///< The first words of each, with one space between them.
};

}  // namespace gauntlet
