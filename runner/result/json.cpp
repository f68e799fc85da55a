#include "runner/result/json.hpp"

#include <utility>

#include <fmt/format.h>

#include "reference/text/text.hpp"
#include "runner/result/codec.hpp"

namespace gauntlet {
namespace {

[[noreturn]] void refuse_json(const Json::exception& error) {
  const std::string_view what = error.what();
  // The library starts each message with its own error code in brackets.
  throw UsageError("it is not a report from `--json`: " +
                   printable_line(what.substr(what.find(']') + 2)));
}

}  // namespace

std::string one_line(const Json& json) {
  return json.dump(-1, ' ', false, Json::error_handler_t::replace);
}

Json submission_json(const SubmissionResult& result) {
  Json json = Codec::encode(result);
  // Without a failure, an interrupted run has earned no verdict.
  if (!result.finished && result.verdict == Verdict::accepted) json["verdict"] = nullptr;
  int shrink_runs = 0;
  for (const Counterexample& found : result.counterexamples) shrink_runs += found.shrink_runs;
  json["shrink_runs"] = shrink_runs;
  return json;
}

std::string submission_to_json(const SubmissionResult& result) {
  return one_line(submission_json(result));
}

void write_json(const Report& report, const std::function<void(std::string_view)>& write) {
  Json head = {{"schema", report_schema}};
  head.update(Codec::encode(report));
  std::string opening = one_line(head);
  opening.back() = ',';
  write(opening + "\"submissions\":[");
  const char* separator = "\n";
  for (const SubmissionResult& result : report.submissions) {
    write(std::exchange(separator, ",\n") + submission_to_json(result));
  }
  write("\n]}\n");
}

Report report_from_json(std::string_view text) {
  try {
    Report report;
    bool in_submissions = false;
    const auto take_submission = [&](int depth, Json::parse_event_t event, Json& json) {
      if (depth > 16) throw UsageError("it is nested too deeply to be a report");
      if (depth == 1 && event == Json::parse_event_t::key) in_submissions = json == "submissions";
      if (!in_submissions || depth != 2 || event != Json::parse_event_t::object_end) return true;
      // A missing verdict must not pass for the default, which is AC.
      if (!json.contains("verdict")) throw UsageError("a submission in it has no verdict");
      Codec::decode(json, report.submissions.emplace_back());
      return false;
    };
    // Submissions are converted and dropped as they are parsed, to keep a large class small.
    const Json json = Json::parse(text, take_submission);
    if (const int schema = json.at("schema").get<int>(); schema > report_schema) {
      throw UsageError(fmt::format("it has schema {}, so it needs a newer gauntlet", schema));
    }
    if (!json.contains("submissions")) throw UsageError("it is not a report of submissions");
    Codec::decode(json, report);
    return report;
  } catch (const Json::exception& error) {
    refuse_json(error);
  }
}

SubmissionResult submission_from_json(std::string_view text) {
  try {
    SubmissionResult result;
    Codec::decode(Json::parse(text), result);
    return result;
  } catch (const Json::exception& error) {
    refuse_json(error);
  }
}

}  // namespace gauntlet
