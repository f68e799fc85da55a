#pragma once

#include <algorithm>
#include <chrono>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "checker/checker.hpp"
#include "checker/compare.hpp"
#include "generator/generator.hpp"
#include "reference/reference.hpp"
#include "runner/problem/case_setup.hpp"
#include "runner/problem/jury_errors.hpp"
#include "runner/problem/promise.hpp"
#include "runner/problem/scoring.hpp"
#include "runner/process/content.hpp"
#include "runner/process/limits.hpp"

namespace gauntlet {

class Referee;
struct Program;
struct SubmissionRules;

/// Tells the user of something doubtful that does not stop the work. May be called from any thread.
using Warn = std::function<void(std::string_view message)>;

struct TestCase {
  std::string name;  ///< Such as "sample/1" or "secret/007-maze".
  Content input;
  Content answer;
  std::shared_ptr<const CaseSetup> setup;  ///< Null for the problem's usual one.
  bool generated = false;                  ///< Made by the problem's generator, and stored nowhere.
};

/// Judges an output by other means than one Comparison. May be called from any thread.
/// CheckerFailed when it gives no verdict.
using OutputValidator = std::function<Compared(const TestCase& test, const Content& output)>;

/// Gives the right output for a legal input. ReferenceTooSlow or ReferenceCrashed when it cannot.
using Solver = std::function<std::string(std::string_view input)>;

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
  /// Set for a problem that is interactive or has several passes. No program can be run on its
  /// inputs but through a referee, as a Judge does.
  std::function<std::unique_ptr<Referee>(const Program&, const Limits&)> start_referee;
  std::shared_ptr<const SubmissionRules> rules;  ///< Null for none.
  /// How the cases of these names earn points, if they do. Empty for a built-in problem.
  std::function<std::optional<Scoring>(const std::vector<std::string>& cases)> scoring;

  /// The test set, samples first. A function, since loading it may run the reference.
  std::function<std::vector<TestCase>()> load_cases;
  /// Without those that are generated, which may ask much of the reference. Empty if none are.
  std::function<std::vector<TestCase>()> load_stored_cases;
  /// Their inputs alone, for which no reference is run. Empty for a built-in problem.
  std::function<std::vector<Content>()> stored_inputs;
  Reference reference;
  /// As `reference.solve`, from a program that is kept warm; empty where that saves nothing.
  /// Its answer is a hint, so `reference.solve` must answer again before anyone is accused.
  Solver solve_warm;
  /// Hands over such hints for a batch, in order, and stops where it has none. May be empty.
  std::function<void(std::span<const Content> inputs, const std::function<void(Content)>& take)>
      solve_each;
  /// The program behind those two. Empty for a built-in problem.
  std::function<Program()> reference_program;
  Limits reference_limits;
  /// Makes `reference.solve` and `solve_warm` anew for the `reference_limits` of its argument.
  std::function<void(Problem&)> bind_reference;
  Checker checker;
  /// Asks only the validator programs, and holds no input in memory. Empty when there are none.
  std::function<std::optional<Violation>(const TestCase&)> run_validators;
  /// Why `checker.validate` may pass an illegal input, in a clause. Empty when it cannot.
  std::string validation_gap;
  Generator generator;

  FormatPtr format;  ///< Null when there is no `input.format`.
  /// Where the problem's files are. The folder lasts as long as any copy of the problem.
  std::function<std::filesystem::path()> folder;
  std::function<std::vector<JurySubmission>()> load_submissions;
  /// A hash of all but the cases that decides a verdict or an input. Empty for a built-in problem.
  std::function<std::string()> fingerprint;
  /// Marks of where the problem lies and of what it holds. Two problems that share any one are the
  /// same, edited, moved or renamed. Empty for a built-in problem, which its name identifies.
  std::function<std::vector<std::string>()> identity;
  /// What `check_stored_cases` calls. Empty for a built-in problem.
  std::function<void(const Problem&)> check_stored;
  /// What `work` gave when this problem, unchanged, was last asked `question`, or else gives now.
  std::function<std::string(const std::string& question, const std::function<std::string()>& work)>
      remember = [](const std::string&, const auto& work) { return work(); };
  std::vector<std::filesystem::path> graded;  ///< Files and folders that are no source of tests.
  Warn warn = [](std::string_view) {};
};

/// Checks every stored input against the format or the validators (UsageError), and the reference
/// against the stored answers (JudgeError). What passes is remembered on disk.
inline void check_stored_cases(const Problem& problem) {
  if (problem.check_stored) problem.check_stored(problem);
}

inline std::vector<TestCase> stored_cases(const Problem& problem) {
  return problem.load_stored_cases ? problem.load_stored_cases() : problem.load_cases();
}

/// The same problem, whose reference gets at most `time` for an input.
inline Problem with_reference_limit(Problem problem, std::chrono::milliseconds time) {
  problem.reference_limits.time = std::min(problem.reference_limits.time, time);
  if (problem.bind_reference) problem.bind_reference(problem);
  return problem;
}

/// Compares by the problem's output validator if it has one, or else by its comparison.
inline Compared check_output(const Problem& problem, const TestCase& test, const Content& output) {
  if (problem.output_validator) return problem.output_validator(test, output);
  return compare_outputs(*test.answer.open(), *output.open(), problem.comparison);
}

}  // namespace gauntlet
