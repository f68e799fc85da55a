#include "runner/classroom/merge.hpp"

#include <fmt/format.h>

#include "reference/text/text.hpp"
#include "runner/cli/deliver.hpp"
#include "runner/cli/options.hpp"
#include "runner/diagnose/diagnose.hpp"
#include "runner/load/builtin.hpp"
#include "runner/process/errors.hpp"
#include "runner/process/files.hpp"
#include "runner/result/json.hpp"

namespace gauntlet {
namespace {

constexpr Bytes largest_shard_report = mebibytes(1024);

ShardReport read_shard_report(const std::string& file) {
  const std::string text = read_file(file, largest_shard_report);
  try {
    if (text.empty()) throw UsageError("it is empty, so its shard did not finish. Run that again");
    return {file, report_from_json(text)};
  } catch (const UsageError& error) {
    throw UsageError(fmt::format("cannot merge {}: {}", printable_line(file), error.what()));
  }
}

/// JSON holds no simulations, so they are made again.
void restore_all_playbacks(Report& report) {
  const BuiltinProblem* builtin = find_builtin(report.problem);
  if (builtin == nullptr) return;
  const Problem problem = load_builtin(*builtin);
  for (SubmissionResult& result : report.submissions) restore_playbacks(problem, result);
}

ExitStatus run_merge(const Arguments& arguments) {
  check_report_files(arguments);
  std::vector<ShardReport> shards;
  for (const std::string& file : arguments.operands()) shards.push_back(read_shard_report(file));
  Report report = merge_shards(std::move(shards));
  if (arguments.has("html") || !report.is_class) restore_all_playbacks(report);
  return deliver(report, arguments);
}

}  // namespace

Command merge_command() {
  return {.name = "merge",
          .operands = "REPORT...",
          .least_operands = 1,
          .most_operands = any_number,
          .summary = "Join the JSON reports of a job's shards into one report",
          .example = "gauntlet merge shard-*.json --csv grades.csv",
          .options = report_options(),
          .run = run_merge};
}

}  // namespace gauntlet
