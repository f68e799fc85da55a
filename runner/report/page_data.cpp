#include "runner/report/page_data.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include "reference/text/text.hpp"
#include "runner/report/tally.hpp"

namespace gauntlet {
namespace {

// The same type as json.cpp uses, so that the library is compiled once.
using PageJson = nlohmann::ordered_json;

constexpr Bytes room_for_playbacks = mebibytes(16);
constexpr std::size_t longest_input = mebibytes(1).count;
constexpr std::size_t longest_output = kibibytes(16).count;

std::string script_safe(const PageJson& json) {
  std::string safe;
  for (const char letter : json.dump(-1, ' ', false, PageJson::error_handler_t::replace)) {
    if (letter == '<') {
      safe += "\\u003c";
    } else {
      safe += letter;
    }
  }
  return safe;
}

/// A JSON array that holds each value once.
class SharedValues {
 public:
  std::size_t place_of(const PageJson& value) {
    const auto [entry, added] = places_.emplace(script_safe(value), places_.size());
    if (added) {
      in_order_.emplace_back(entry->first);
      size_.count += entry->first.size();
    }
    return entry->second;
  }

  Bytes size() const { return size_; }
  std::string json() const { return fmt::format("[{}]", fmt::join(in_order_, ",")); }

 private:
  std::map<std::string, std::size_t> places_;
  std::vector<std::string_view> in_order_;
  Bytes size_;
};

/// Captions differ mostly in their numbers: "to (12, 7)" is the pattern "to (0, 0)" and "12 7".
std::pair<std::string, std::string> pattern_and_numbers(std::string_view caption) {
  constexpr std::string_view digits = "0123456789";
  std::string pattern;
  std::string numbers;
  for (auto at = caption.find_first_of(digits); at != std::string_view::npos;
       at = caption.find_first_of(digits)) {
    const std::size_t end = std::min(caption.find_first_not_of(digits, at), caption.size());
    pattern.append(caption.substr(0, at)) += '0';
    numbers.append(numbers.empty() ? "" : " ").append(caption.substr(at, end - at));
    caption.remove_prefix(end);
  }
  return {pattern.append(caption), numbers};
}

int look_code(const Look& look) {
  return static_cast<int>(look.tile) | static_cast<int>(look.heading) << 3 | look.label << 5;
}

PageJson printable_texts(const std::vector<std::string>& texts, std::size_t max_bytes) {
  PageJson array = PageJson::array();
  for (const std::string& text : texts) array.push_back(printable(text, max_bytes));
  return array;
}

template <typename Value>
PageJson or_null(const std::optional<Value>& value) {
  return value ? PageJson(*value) : PageJson();
}

std::int64_t whole_milliseconds(std::chrono::microseconds time) {
  return std::chrono::round<std::chrono::milliseconds>(time).count();
}

PageJson cause_data(const Cause& cause) {
  return {{"id", printable_line(cause.id)},
          {"message", printable(cause.message)},
          {"line", or_null(cause.line)}};
}

PageJson property_data(const PropertyResult& property) {
  return {{"name", printable_line(property.name)},
          {"description", printable(property.description)},
          {"passed", property.passed},
          {"runs", property.runs},
          {"message", printable(property.message)},
          {"inputs", printable_texts(property.inputs, longest_input)},
          {"outputs", printable_texts(property.outputs, longest_output)}};
}

PageJson search_data(const SearchSummary& search) {
  return {{"milliseconds", whole_milliseconds(search.elapsed)},
          {"scenarios", search.scenarios},
          {"largestInput", search.largest_input},
          {"outOfTime", search.out_of_time}};
}

/// Makes text of each part as soon as it can, since a class as one JSON value is many times larger.
class PageData {
 public:
  void add(const SubmissionResult& result) {
    const Tally tally = tally_of(result);
    PageJson data = {{"name", printable_line(result.name)},
                     {"path", printable_line(result.path, 1024)},
                     {"language", printable_line(result.language)},
                     {"verdict", code_of(result.verdict)},
                     {"verdictName", name_of(result.verdict)},
                     {"finished", result.finished},
                     {"message", printable(result.message, longest_output)},
                     {"reason", with_warnings(tally.reason, result)},
                     {"passed", tally.passed},
                     {"totalCases", result.total_cases},
                     {"score", or_null(result.score)},
                     {"milliseconds", whole_milliseconds(tally.peak.cpu)},
                     {"kibibytes", tally.peak.memory.count >> 10},
                     {"timeLimit", result.limits.time.count()},
                     {"memoryLimit", result.limits.memory.count >> 10},
                     {"runs", result.runs},
                     {"search", result.search ? search_data(*result.search) : PageJson()},
                     {"explained", result.explained},
                     {"warnings", printable_texts(result.warnings, longest_output)}};
    for (const char* list : {"cases", "causes", "counterexamples", "properties"}) {
      data[list] = PageJson::array();
    }
    for (const CaseResult& test : result.cases) data["cases"].push_back(case_data(test));
    for (const Cause& cause : result.causes) data["causes"].push_back(cause_data(cause));
    for (const Counterexample& example : result.counterexamples) {
      data["counterexamples"].push_back(counterexample_data(example));
    }
    const bool tried_and_passed = result.tried && result.counterexamples.empty();
    data["tried"] = tried_and_passed ? counterexample_data(*result.tried) : PageJson();
    for (const PropertyResult& property : result.properties) {
      data["properties"].push_back(property_data(property));
    }
    submissions_.append(submissions_.empty() ? "" : ",\n").append(script_safe(data));
  }

  /// Its place among the page's playbacks, or null when there is no room for more.
  PageJson add(const Playback& playback) {
    if (playback.right.frames.empty() || playbacks_.size() > room_for_playbacks) return nullptr;
    const bool two = playback.mistaken && !playback.mistaken->frames.empty();
    return playbacks_.place_of(
        {{"right", trace_data(playback.right)},
         {"mistaken", two ? trace_data(*playback.mistaken) : PageJson()},
         {"parting",
          two ? or_null(parting_frame(playback.right, *playback.mistaken)) : PageJson()}});
  }

  std::string json(const PageJson& job, const PageJson& replay) const {
    return fmt::format(R"({{"job":{},"replay":{},"texts":{},"playbacks":{},"submissions":[{}]}})",
                       script_safe(job), script_safe(replay), texts_.json(), playbacks_.json(),
                       submissions_);
  }

 private:
  PageJson case_data(const CaseResult& test) {
    return {texts_.place_of(printable_line(test.name)), code_of(test.verdict),
            whole_milliseconds(test.usage.cpu), test.usage.memory.count >> 10,
            texts_.place_of(printable(test.detail, 400))};
  }

  PageJson counterexample_data(const Counterexample& example) {
    return {{"verdict", code_of(example.verdict)},
            {"verdictName", name_of(example.verdict)},
            {"detail", printable(example.detail)},
            {"input", printable(example.input, longest_input)},
            {"bytes", example.input.size()},
            {"expected", printable(example.expected, longest_output)},
            {"actual", printable(example.actual, longest_output)},
            {"errors", printable(example.errors, longest_output)},
            {"truncated", example.truncated || example.input.size() > longest_input},
            {"origin", printable_line(example.origin)},
            {"originalBytes", example.original_bytes},
            {"note", printable(example.note)},
            {"savedAs", printable_line(example.saved_as, 1024)},
            {"cause", printable_line(example.cause)},
            {"drawable", example.playback != nullptr},
            {"playback", example.playback ? add(*example.playback) : PageJson()}};
  }

  PageJson trace_data(const Trace& trace) {
    PageJson legend = PageJson::array();
    for (const LegendEntry& entry : trace.legend) {
      legend.push_back({static_cast<int>(entry.tile), printable_line(entry.meaning)});
    }
    PageJson frames = PageJson::array();
    PageJson crashes = PageJson::array();
    for (const Frame& frame : trace.frames) {
      if (frame.crash) crashes.push_back({frames.size(), frame.crash->row, frame.crash->column});
      const auto [pattern, numbers] = pattern_and_numbers(printable_line(frame.caption, 400));
      PageJson packed = {texts_.place_of(pattern), numbers};
      for (const Change& change : frame.changes) {
        packed.push_back(change.cell.row * trace.columns + change.cell.column);
        packed.push_back(look_code(change.look));
      }
      frames.push_back(std::move(packed));
    }
    return {{"rows", trace.rows},
            {"columns", trace.columns},
            {"rowAxis", {trace.row_axis.first, trace.row_axis.step}},
            {"columnAxis", {trace.column_axis.first, trace.column_axis.step}},
            {"legend", std::move(legend)},
            {"answer", printable(trace.answer)},
            {"crashes", std::move(crashes)},
            {"frames", std::move(frames)}};
  }

  SharedValues texts_;
  SharedValues playbacks_;
  std::string submissions_;
};

PageJson job_data(const Report& report) {
  const auto& shard = report.shard;
  return {{"command", printable_line(report.command)},
          {"problem", printable_line(report.problem)},
          {"seed", fmt::to_string(report.seed)},  // A JavaScript number has only 53 bits.
          {"sandbox", printable_line(report.sandbox)},
          {"shard", shard ? fmt::format("{} of {}", shard->index, shard->count) : ""},
          {"repeat", printable_line(report.repeat, 4096)},
          {"interrupted", report.interrupted}};
}

}  // namespace

std::string page_data(const Report& report) {
  PageData data;
  for (const SubmissionResult& result : report.submissions) data.add(result);
  return data.json(job_data(report), nullptr);
}

std::string page_data(const Replay& replay) {
  PageData data;
  const PageJson shown = {{"input", printable(replay.input, longest_input)},
                          {"playback", data.add(replay.playback)},
                          {"mistake", replay.mistake ? cause_data(*replay.mistake) : PageJson()}};
  return data.json(job_data({.command = "replay", .problem = replay.problem}), shown);
}

}  // namespace gauntlet
