#include "runner/report/page_data.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "reference/text/text.hpp"
#include "runner/report/marks.hpp"
#include "runner/report/tally.hpp"
#include "runner/result/codec.hpp"

namespace gauntlet {
namespace {

constexpr Bytes room_for_playbacks = mebibytes(16);
constexpr std::size_t longest_input = mebibytes(1).count;
constexpr std::size_t longest_output = kibibytes(16).count;

std::string script_safe(const Json& json) {
  std::string safe;
  for (const char letter : one_line(json)) {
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
  std::size_t place_of(const Json& value) {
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
  return static_cast<int>(look.tile) | static_cast<int>(look.heading) << 3 |
         static_cast<int>(look.floor) << 5 | look.label << 8;
}

/// Control characters and stray bytes are shown as escapes, as in the terminal.
Json shown(Json json, std::size_t longest = longest_output) {
  if (json.is_string()) {
    const std::string_view text = json.get_ref<const std::string&>();
    if (text.size() <= longest) return printable(text, 4 * longest);
    return printable(text.substr(0, longest), 4 * longest) + "\n…\n" +
           printable(text.substr(std::max(longest, text.size() - 1024)));
  }
  if (!json.is_structured()) return json;
  for (const auto& [key, member] : json.items()) {
    member = shown(std::move(member), key.starts_with("input") ? longest_input : longest);
  }
  return json;
}

/// Makes text of each part as soon as it can, since a class as one JSON value is many times larger.
class PageData {
 public:
  void add(const SubmissionResult& result) {
    Json data = shown(submission_json(result));
    const Tally tally = tally_of(result);
    data["tally"] = Codec::encode(tally);
    data["tally"]["reason"] = with_warnings(tally.reason, result);
    for (Json& test : data["cases"]) test = packed(test);
    for (std::size_t at = 0; at < result.counterexamples.size(); ++at) {
      add_extras(result.counterexamples[at], data["counterexamples"][at]);
    }
    if (result.tried) add_extras(*result.tried, data["tried"]);
    submissions_.append(submissions_.empty() ? "" : ",\n").append(script_safe(data));
  }

  /// Its place among the page's playbacks, or null when there is no room for more.
  Json add(const Playback& playback) {
    if (playback.right.frames.empty() || playbacks_.size() > room_for_playbacks) return nullptr;
    const bool two = playback.mistaken && !playback.mistaken->frames.empty();
    return playbacks_.place_of(
        {{"right", trace_data(playback.right)},
         {"mistaken", two ? trace_data(*playback.mistaken) : Json()},
         {"parting",
          two ? Codec::encode(parting_frame(playback.right, *playback.mistaken)) : Json()}});
  }

  std::string json(const Report& report, const Json& replay) const {
    Json rest = {{"report", shown(Codec::encode(report))},
                 {"replay", replay},
                 {"notices", notices_of(report)},
                 {"blank_case", Codec::encode(CaseResult{})}};
    rest["report"]["seed"] = fmt::to_string(report.seed);  // A JavaScript number has only 53 bits.
    for (auto code = 0; code <= static_cast<int>(Verdict::judge_error); ++code) {
      const auto verdict = static_cast<Verdict>(code);
      rest["verdicts"][std::string(code_of(verdict))] = name_of(verdict);
    }
    return fmt::format(R"({{"texts":{},"playbacks":{},"submissions":[{}],{})", texts_.json(),
                       playbacks_.json(), submissions_, script_safe(rest).substr(1));
  }

 private:
  /// Cases are most of a class's page, so each is only its values, with a number for each text.
  Json packed(const Json& test) {
    Json row = Json::array();
    for (const Json& value : test) {
      row.push_back(value.is_string() ? Json(texts_.place_of(value)) : value);
    }
    return row;
  }

  void add_extras(const Counterexample& example, Json& data) {
    data["bytes"] = example.input.size();
    data["truncated"] = example.truncated || example.input.size() > longest_input;
    data["drawable"] = example.playback != nullptr;
    data["playback"] = example.playback ? add(*example.playback) : Json();
  }

  Json trace_data(const Trace& trace) {
    Json legend = Json::array();
    for (const LegendEntry& entry : trace.legend) {
      legend.push_back({static_cast<int>(entry.tile), printable_line(entry.meaning)});
    }
    Json frames = Json::array();
    Json crashes = Json::array();
    for (const Frame& frame : trace.frames) {
      if (frame.crash) crashes.push_back({frames.size(), frame.crash->row, frame.crash->column});
      const auto [pattern, numbers] = pattern_and_numbers(printable_line(frame.caption, 400));
      const Cell actor = frame.actor.value_or(Cell{0, -1});
      Json packed = {texts_.place_of(pattern), numbers, actor.row * trace.columns + actor.column};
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

}  // namespace

std::string page_data(const Report& report) {
  PageData data;
  for (const SubmissionResult& result : report.submissions) data.add(result);
  return data.json(report, nullptr);
}

std::string page_data(const Replay& replay) {
  PageData data;
  Json view = shown({{"input", replay.input}, {"mistake", Codec::encode(replay.mistake)}});
  view["step"] = Codec::encode(replay.step);
  view["playback"] = data.add(replay.playback);
  return data.json({.command = "replay", .problem = replay.problem}, view);
}

}  // namespace gauntlet
