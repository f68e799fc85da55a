#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "runner/problem/scoring.hpp"
#include "runner/process/limits.hpp"
#include "runner/result/counterexample.hpp"
#include "runner/result/format_used.hpp"
#include "runner/result/marks.hpp"
#include "runner/result/mending.hpp"
#include "runner/result/promises.hpp"
#include "runner/result/search_summary.hpp"
#include "runner/result/worst_result.hpp"

// The plain values that judging returns, and that every report renders. Any string may hold a
// user's raw bytes, so each renderer escapes for its own medium. A value's `fields` is its one
// description for JSON, the resume state, `merge` and the page: see codec.hpp.

namespace gauntlet {

struct CaseResult {
  std::string name;
  Verdict verdict = Verdict::accepted;
  std::string detail;  ///< The first difference, or how the run ended. Empty when accepted.
  Usage usage;
  std::optional<double> points;  ///< What a checker gave the output, if it said.
  std::optional<double> share;   ///< Or what part of the case's worth, from 0 to 1.
  std::optional<double> earned;  ///< Its points in a score. None for a case beside the mark.
  std::string output_hash;       ///< Of a wrong answer, to tell who printed the same.

  void fields(auto& field) {
    field("name", name);
    field("verdict", verdict);
    field("cpu_ms", usage.cpu);
    field("wall_ms", usage.wall);
    field("memory_kib", usage.memory);
    field("detail", detail);
    field("points", points);
    field("share", share);
    field("earned", earned);
    field("output_hash", output_hash);
  }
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
  std::optional<WorstResult> worst;
  std::vector<PropertyResult> properties;
  std::optional<Counterexample> tried;  ///< The one run of `try`, whether or not it failed.

  std::vector<Counterexample> counterexamples;
  std::vector<Cause> causes;
  std::optional<RepairSearch> repair_search;
  std::vector<SuspectLine> suspects;  ///< Best first.
  std::optional<Repair> repair;
  bool explained = false;  ///< Causes were looked for, so none means that none matched.
  std::vector<std::string> warnings;
  bool finished = true;                  ///< False when an interrupt left the verdict open.
  std::optional<PromiseResult> promise;  ///< For one of a package's own submissions.
  std::optional<Limits> problem_limits;  ///< As `limits`, without the language's allowance.

  std::optional<double> points;  ///< With `max_points` and `groups`, where the problem gives any.
  std::optional<double> max_points;
  std::vector<GroupResult> groups;
  std::size_t unmarked_cases = 0;  ///< The last so many of the test set are beside the mark.

  std::optional<std::string> student_id;  ///< The course site's.
  std::string files_hash;                 ///< Of the bytes of a hand-in, whatever their names.
  std::optional<double> previous_score;   ///< From the last run with the same state folder.
  std::string change;                     ///< Why the score or the verdict is not as it was then.

  void fields(auto& field) {
    field("path", path);
    field("name", name);
    field("language", language);
    field("verdict", verdict);
    field("finished", finished);
    field("message", message);
    field("limits", limits);
    field("problem_limits", problem_limits);
    field("runs", runs);
    field("total_cases", total_cases);
    field("score", score);
    field("cases", cases);
    field("search", search);
    field("worst", worst);
    field("properties", properties);
    field("tried", tried);
    field("counterexamples", counterexamples);
    field("explained", explained);
    field("causes", causes);
    field("suspects", suspects);
    field("repair", repair);
    field("repair_search", repair_search);
    field("warnings", warnings);
    field("promise", promise);
    field("points", points);
    field("max_points", max_points);
    field("groups", groups);
    field("unmarked_cases", unmarked_cases);
    field("student_id", student_id);
    field("files_hash", files_hash);
    field("previous_score", previous_score);
    field("change", change);
  }
};

/// Part `index` of `count`, from 1.
struct Shard {
  int index = 1;
  int count = 1;

  /// Whether the item at `position`, from 0, is this shard's.
  bool owns(std::uint64_t position) const {
    return position % count == static_cast<std::uint64_t>(index - 1);
  }

  void fields(auto& field) {
    field("index", index);
    field("count", count);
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
  std::optional<AuditSummary> audit;
  std::optional<std::vector<PlantedMistake>> mutants;  ///< Set with `audit`.
  std::vector<SubmissionResult> submissions;  ///< Not among `fields`, as they are streamed.
  std::optional<CheckedPackage> package;      ///< When the submissions are the package's own.
  std::vector<SkippedSubmission> skipped;
  std::optional<FormatUsed> format;  ///< Of `stress`, and of a search that had to guess one.
  std::optional<Scoring> scoring;    ///< In a shard of one submission's cases, for `merge`.
  std::vector<Doubt> doubts;
  std::vector<std::vector<std::string>> identical;  ///< Names of hand-ins with the same bytes.
  std::optional<FilledGradebook> gradebook;
  std::vector<SubmissionResult> for_students;  ///< What each may see of their result. Never stored.

  void fields(auto& field) {
    field("command", command);
    field("problem", problem);
    field("seed", seed);
    field("sandbox", sandbox);
    field("shard", shard);
    field("job", job);
    field("repeat", repeat);
    field("class", is_class);
    field("keep_going", keep_going);
    field("interrupted", interrupted);
    field("audit", audit);
    field("mutants", mutants);
    field("package", package);
    field("skipped", skipped);
    field("format", format);
    field("scoring", scoring);
    field("doubts", doubts);
    field("identical", identical);
    field("gradebook", gradebook);
  }
};

}  // namespace gauntlet
