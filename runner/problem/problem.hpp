#pragma once

#include <chrono>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "checker/checker.hpp"
#include "checker/compare.hpp"
#include "generator/generator.hpp"
#include "reference/reference.hpp"
#include "runner/problem/promise.hpp"
#include "runner/process/content.hpp"
#include "runner/process/limits.hpp"

namespace gauntlet {

struct Problem;

/// Tells the user of something doubtful that does not stop the work. May be called from any thread.
using Warn = std::function<void(std::string_view message)>;

struct TestCase {
  std::string name;  ///< Such as "sample/1" or "secret/007-maze".
  Content input;
  Content answer;
  /// For the problem's output validator, in place of its usual flags.
  std::optional<std::vector<std::string>> validator_flags;
  /// Set for an answer from a file where the problem has a reference of its own: JudgeError if the
  /// two disagree. False if the reference cannot answer. Only the first call runs it.
  std::function<bool(const Problem&)> confirm_answer;
};

/// Judges an output by other means than one Comparison. May be called from any thread.
using OutputValidator = std::function<Compared(const TestCase& test, const Content& output)>;

/// All that a command knows of a problem, whether it is built in or a user's folder.
/// Its functions may be called from any thread, and do costly work only when first called.
struct Problem {
  std::string name;  ///< Fit to name a folder.
  std::string title;
  Limits limits;
  /// Set when the problem states no time limit. It times the accepted submissions, so a command
  /// calls it only when it is about to judge, and puts the result in `limits`.
  std::function<std::chrono::milliseconds()> derive_time_limit;
  bool language_allowances = true;  ///< Whether slower languages get more than `limits`.
  Comparison comparison;
  OutputValidator output_validator;  ///< When set, it decides and `comparison` does not.

  /// The test set, samples first. A function, since loading it may run the reference.
  std::function<std::vector<TestCase>()> load_cases;
  Reference reference;
  /// As `reference.solve`, from a program that is kept warm; empty where that saves nothing.
  /// Its answer is a hint, so `reference.solve` must answer again before anyone is accused.
  std::function<std::string(std::string_view input)> solve_warm;
  Checker checker;
  /// Why `checker.validate` may pass an illegal input, in a clause. Empty when it cannot.
  std::string validation_gap;
  Generator generator;

  FormatPtr format;  ///< Null when there is no `input.format`.
  /// Where the problem's files are. The folder lasts as long as any copy of the problem.
  std::function<std::filesystem::path()> folder;
  std::function<std::vector<JurySubmission>()> load_submissions;
  /// A hash of all but the cases that decides a verdict or an input. Empty for a built-in problem.
  std::function<std::string()> fingerprint;
  Warn warn = [](std::string_view) {};
};

/// Compares by the problem's output validator if it has one, or else by its comparison.
inline Compared check_output(const Problem& problem, const TestCase& test, const Content& output) {
  if (problem.output_validator) return problem.output_validator(test, output);
  return compare_outputs(*test.answer.open(), *output.open(), problem.comparison);
}

}  // namespace gauntlet
