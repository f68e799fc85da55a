#include "runner/result/json.hpp"

#include <cmath>
#include <utility>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "reference/text/text.hpp"
#include "runner/process/errors.hpp"

namespace gauntlet {
namespace {

using ReportJson = nlohmann::ordered_json;
using std::chrono::microseconds;
using std::chrono::milliseconds;

// Each `fields` below lists the JSON form of one type, once, for both writing and reading.

void fields(auto& field, CaseResult& result) {
  field("name", result.name);
  field("verdict", result.verdict);
  field("cpu_ms", result.usage.cpu);
  field("wall_ms", result.usage.wall);
  field("memory_kib", result.usage.memory);
  field("detail", result.detail);
}

void fields(auto& field, Cause& cause) {
  field("id", cause.id);
  field("message", cause.message);
  field("line", cause.line);
}

void fields(auto& field, Counterexample& found) {
  field("verdict", found.verdict);
  field("input", found.input);
  field("expected", found.expected);
  field("actual", found.actual);
  field("stderr", found.errors);
  field("detail", found.detail);
  field("truncated", found.truncated);
  field("origin", found.origin);
  field("index", found.index);
  field("original_bytes", found.original_bytes);
  field("shrink_runs", found.shrink_runs);
  field("note", found.note);
  field("saved_as", found.saved_as);
  field("cause", found.cause);
}

void fields(auto& field, PropertyResult& property) {
  field("name", property.name);
  field("description", property.description);
  field("passed", property.passed);
  field("runs", property.runs);
  field("message", property.message);
  field("inputs", property.inputs);
  field("outputs", property.outputs);
}

void fields(auto& field, SearchSummary& summary) {
  field("replayed", summary.replayed);
  field("elapsed_ms", summary.elapsed);
  field("scenarios", summary.scenarios);
  field("largest_input_bytes", summary.largest_input);
  field("warm", summary.warm);
  field("out_of_time", summary.out_of_time);
}

void fields(auto& field, Limits& limits) {
  field("time_ms", limits.time);
  field("memory_kib", limits.memory);
  field("output_kib", limits.output);
}

void fields(auto& field, SubmissionResult& result) {
  field("path", result.path);
  field("name", result.name);
  field("language", result.language);
  field("verdict", result.verdict);
  field("finished", result.finished);
  field("message", result.message);
  field("limits", result.limits);
  field("runs", result.runs);
  field("total_cases", result.total_cases);
  field("score", result.score);
  field("cases", result.cases);
  field("search", result.search);
  field("properties", result.properties);
  field("tried", result.tried);
  field("counterexamples", result.counterexamples);
  field("explained", result.explained);
  field("causes", result.causes);
  field("warnings", result.warnings);
}

void fields(auto& field, Shard& shard) {
  field("index", shard.index);
  field("count", shard.count);
}

/// All but the submissions.
void fields(auto& field, Report& report) {
  field("command", report.command);
  field("problem", report.problem);
  field("seed", report.seed);
  field("sandbox", report.sandbox);
  field("shard", report.shard);
  field("job", report.job);
  field("repeat", report.repeat);
  field("class", report.is_class);
  field("keep_going", report.keep_going);
  field("interrupted", report.interrupted);
}

struct FieldWriter {
  ReportJson& object;

  void operator()(const char* key, auto& value) { object[key] = encode(value); }

  /// The field lists serve reading too, hence the cast; a writer changes nothing.
  template <typename Value>
  static ReportJson object_of(const Value& value) {
    return encode(const_cast<Value&>(value));
  }

  static ReportJson encode(Verdict verdict) { return code_of(verdict); }
  static ReportJson encode(Bytes bytes) { return bytes.count / 1024; }
  static ReportJson encode(milliseconds time) { return time.count(); }
  static ReportJson encode(microseconds time) { return static_cast<double>(time.count()) / 1000; }

  template <typename Value>
  static ReportJson encode(std::optional<Value>& value) {
    return value ? encode(*value) : ReportJson();
  }

  template <typename Value>
  static ReportJson encode(std::vector<Value>& values) {
    ReportJson array = ReportJson::array();
    for (Value& value : values) array.push_back(encode(value));
    return array;
  }

  template <typename Value>
  static ReportJson encode(Value& value) {
    if constexpr (requires(FieldWriter writer) { fields(writer, value); }) {
      ReportJson members = ReportJson::object();
      FieldWriter writer{members};
      fields(writer, value);
      return members;
    } else {
      return value;
    }
  }
};

struct FieldReader {
  const ReportJson& object;

  void operator()(const char* key, auto& value) { decode(object.at(key), value); }

  static void decode(const ReportJson& json, Verdict& verdict) {
    if (json.is_null()) return;
    const auto known = verdict_with_code(json.get<std::string>());
    if (!known) throw UsageError("it holds an unknown verdict");
    verdict = *known;
  }
  static void decode(const ReportJson& json, Bytes& bytes) {
    bytes = kibibytes(json.get<std::uint64_t>());
  }
  static void decode(const ReportJson& json, milliseconds& time) {
    time = milliseconds(json.get<std::int64_t>());
  }
  static void decode(const ReportJson& json, microseconds& time) {
    time = microseconds(std::llround(json.get<double>() * 1000));
  }

  template <typename Value>
  static void decode(const ReportJson& json, std::optional<Value>& value) {
    if (!json.is_null()) decode(json, value.emplace());
  }

  template <typename Value>
  static void decode(const ReportJson& json, std::vector<Value>& values) {
    for (const ReportJson& element : json.get_ref<const ReportJson::array_t&>()) {
      decode(element, values.emplace_back());
    }
  }

  template <typename Value>
  static void decode(const ReportJson& json, Value& value) {
    if constexpr (requires(FieldReader reader) { fields(reader, value); }) {
      FieldReader reader{json};
      fields(reader, value);
    } else {
      json.get_to(value);
    }
  }
};

std::string one_line(const ReportJson& json) {
  return json.dump(-1, ' ', false, ReportJson::error_handler_t::replace);
}

[[noreturn]] void refuse_json(const ReportJson::exception& error) {
  const std::string_view what = error.what();
  // The library starts each message with its own error code in brackets.
  throw UsageError("it is not a report from `--json`: " +
                   printable_line(what.substr(what.find(']') + 2)));
}

}  // namespace

std::string submission_to_json(const SubmissionResult& result) {
  ReportJson json = FieldWriter::object_of(result);
  // Without a failure, an interrupted run has earned no verdict.
  if (!result.finished && result.verdict == Verdict::accepted) json["verdict"] = nullptr;
  int shrink_runs = 0;
  for (const Counterexample& found : result.counterexamples) shrink_runs += found.shrink_runs;
  json["shrink_runs"] = shrink_runs;
  return one_line(json);
}

void write_json(const Report& report, const std::function<void(std::string_view)>& write) {
  ReportJson head = {{"schema", report_schema}};
  head.update(FieldWriter::object_of(report));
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
    const auto take_submission = [&](int depth, ReportJson::parse_event_t event, ReportJson& json) {
      if (depth > 16) throw UsageError("it is nested too deeply to be a report");
      if (depth != 2 || event != ReportJson::parse_event_t::object_end) return true;
      if (!json.contains("verdict")) return true;
      FieldReader::decode(json, report.submissions.emplace_back());
      return false;
    };
    // Submissions are converted and dropped as they are parsed, to keep a large class small.
    const ReportJson json = ReportJson::parse(text, take_submission);
    if (const int schema = json.at("schema").get<int>(); schema > report_schema) {
      throw UsageError(fmt::format("it has schema {}, so it needs a newer gauntlet", schema));
    }
    FieldReader::decode(json, report);
    return report;
  } catch (const ReportJson::exception& error) {
    refuse_json(error);
  }
}

SubmissionResult submission_from_json(std::string_view text) {
  try {
    SubmissionResult result;
    FieldReader::decode(ReportJson::parse(text), result);
    return result;
  } catch (const ReportJson::exception& error) {
    refuse_json(error);
  }
}

}  // namespace gauntlet
