#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "reference/trace.hpp"
#include "runner/process/limits.hpp"
#include "runner/result/verdict.hpp"

// The plain values that judging returns, and that every report renders. Any string may hold a
// user's raw bytes, so each renderer escapes for its own medium.

namespace gauntlet {

struct CaseResult {
  std::string name;
  Verdict verdict = Verdict::accepted;
  std::string detail;  ///< The first difference, or how the run ended. Empty when accepted.
  Usage usage;
};

/// Why a program fails.
struct Cause {
  std::string id;
  std::string message;
  std::optional<int> line;  ///< In the submission's source.
};

/// The right simulation of an input and, when a mistake was named, the mistaken one.
struct Playback {
  Trace right;
  std::optional<Trace> mistaken;
};

struct Counterexample {
  Verdict verdict = Verdict::wrong_answer;
  std::string detail;
  std::string input;
  std::string expected;
  std::string actual;      ///< Cut short when long.
  std::string errors;      ///< An excerpt of standard error.
  bool truncated = false;  ///< Whether the input or answer was too long to be kept here whole.

  std::string origin;       ///< The case, scenario or saved file that it came from.
  std::uint64_t index = 0;  ///< Its place in the search or test set, from 0.
  std::uint64_t original_bytes = 0;
  int shrink_runs = 0;
  std::string note;                          ///< Why it was not shrunk, or not fully.
  std::string saved_as;                      ///< The path of its `.in` file, if it was saved.
  std::string cause;                         ///< The id of the cause that explains it, if any does.
  std::shared_ptr<const Playback> playback;  ///< Null when there is nothing to draw.
};

struct PropertyResult {
  std::string name;
  std::string description;
  bool passed = true;
  int runs = 0;
  std::string message;               ///< What went wrong.
  std::vector<std::string> inputs;   ///< The shrunk input; two for a relation.
  std::vector<std::string> outputs;  ///< What the program printed, run by run.
};

/// What a search did.
struct SearchSummary {
  std::uint64_t replayed = 0;  ///< Saved counterexamples that were run first.
  std::chrono::microseconds elapsed{};
  std::map<std::string, std::uint64_t> scenarios;  ///< The runs spent on each.
  std::uint64_t largest_input = 0;                 ///< In bytes.
  bool warm = false;
  bool out_of_time = false;  ///< The clock ended it, so another machine may get further.
};

struct SubmissionResult {
  std::string path;
  std::string name;  ///< For a table: the file's or the student's.
  std::string language;
  Verdict verdict = Verdict::accepted;
  std::string message;  ///< A compiler's errors, or why it could not be judged.
  Limits limits;

  std::size_t total_cases = 0;    ///< In the test set, whether or not all were run.
  std::vector<CaseResult> cases;  ///< Those that were run, in the set's order.
  std::optional<double> score;    ///< Out of 100, when every case was run.

  std::uint64_t runs = 0;  ///< Inputs tried, not counting shrinking.
  std::optional<SearchSummary> search;
  std::vector<PropertyResult> properties;
  std::optional<Counterexample> tried;  ///< The one run of `try`, whether or not it failed.

  std::vector<Counterexample> counterexamples;
  std::vector<Cause> causes;
  bool explained = false;  ///< Causes were looked for, so none means that none matched.
  std::vector<std::string> warnings;
  bool finished = true;  ///< False when an interrupt left the verdict open.
};

/// Part `index` of `count`, from 1.
struct Shard {
  int index = 1;
  int count = 1;

  /// Whether the item at `position`, from 0, is this shard's.
  bool owns(std::uint64_t position) const {
    return position % count == static_cast<std::uint64_t>(index - 1);
  }
};

struct Report {
  std::string command;
  std::string problem;
  std::uint64_t seed = 0;
  std::string sandbox;
  std::optional<Shard> shard;
  std::string job;          ///< A hash of all that the shards of one job must have in common.
  std::string repeat;       ///< A command line that gives the same result.
  bool is_class = false;    ///< Shown as a table, however few its submissions are.
  bool keep_going = false;  ///< Whether it went on past the first failure.
  bool interrupted = false;
  std::vector<SubmissionResult> submissions;
};

}  // namespace gauntlet
