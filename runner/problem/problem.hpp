#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "checker/checker.hpp"
#include "checker/compare.hpp"
#include "generator/generator.hpp"
#include "reference/reference.hpp"
#include "runner/process/content.hpp"
#include "runner/process/limits.hpp"

namespace gauntlet {

struct TestCase {
  std::string name;  ///< Such as "sample/1" or "secret/007-maze".
  Content input;
  Content answer;
  /// For the problem's output validator, in place of its usual flags.
  std::optional<std::vector<std::string>> validator_flags;
};

/// Judges an output by other means than one Comparison. May be called from any thread.
using OutputValidator = std::function<Compared(const TestCase& test, const Content& output)>;

/// All that a command knows of a problem, whether it is built in or a user's folder.
struct Problem {
  std::string name;  ///< Fit to name a folder.
  std::string title;
  Limits limits;
  bool language_allowances = true;  ///< Whether slower languages get more than `limits`.
  Comparison comparison;
  OutputValidator output_validator;  ///< When set, it decides and `comparison` does not.

  /// The test set, samples first. A function, since loading it may run the reference.
  std::function<std::vector<TestCase>()> load_cases;
  Reference reference;
  Checker checker;
  Generator generator;
};

}  // namespace gauntlet
