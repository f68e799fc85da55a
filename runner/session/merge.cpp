#include "runner/session/merge.hpp"

#include <fmt/format.h>

#include "reference/text/text.hpp"
#include "runner/classroom/merge.hpp"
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

}  // namespace

Report merge_reports(const MergeRequest& request) {
  std::vector<ShardReport> shards;
  shards.reserve(request.reports.size());
  for (const std::string& file : request.reports) shards.push_back(read_shard_report(file));
  Report report = merge_shards(std::move(shards));
  if (request.for_page || !report.is_class) restore_all_playbacks(report);
  return report;
}

}  // namespace gauntlet
