#include "runner/report/csv.hpp"

#include <algorithm>
#include <array>
#include <set>
#include <vector>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "reference/text/text.hpp"
#include "runner/report/seal.hpp"
#include "runner/report/tally.hpp"
#include "runner/result/score.hpp"

namespace gauntlet {
namespace {

bool looks_like_formula(std::string_view text) {
  // East Asian editions of Excel take the full-width signs too.
  constexpr std::array<std::string_view, 8> signs{"=", "+", "-", "@", "＝", "＋", "－", "＠"};
  text.remove_prefix(std::min(text.find_first_not_of(" \t"), text.size()));
  return std::any_of(signs.begin(), signs.end(),
                     [&](std::string_view sign) { return text.starts_with(sign); });
}

/// Where the list separator is a semicolon or a tab, a spreadsheet splits there in spite of the
/// quotes, so what follows one may begin a cell as well.
std::string text_cell(std::string_view bytes) {
  const std::string text = printable_line(bytes, 4096);
  std::string cell = "\"";
  for (std::size_t at = 0; at < text.size(); ++at) {
    const bool may_begin_cell = at == 0 || text[at - 1] == ';' || text[at - 1] == '\t';
    if (may_begin_cell && looks_like_formula(std::string_view(text).substr(at))) cell += '\'';
    if (text[at] == '"') cell += '"';
    cell += text[at];
  }
  return cell + '"';
}

/// The groups, where there are any, and the cases that count, unless they are too many for a sheet.
struct PointColumns {
  std::vector<std::string> groups;
  std::vector<std::string> cases;

  explicit PointColumns(const Report& report) {
    constexpr std::size_t most_cases = 500;
    std::set<std::string> seen;
    for (const SubmissionResult& result : report.submissions) {
      for (const GroupResult& group : groups.empty() ? result.groups : std::vector<GroupResult>()) {
        groups.push_back(group.name);
      }
      for (const CaseResult& test : result.cases) {
        if (test.earned && seen.insert(test.name).second) cases.push_back(test.name);
      }
    }
    if (!groups.empty() || cases.size() > most_cases) cases.clear();
  }

  std::string titles() const {
    std::string text;
    for (const std::string& name : groups) text += text_cell("group " + name) + ",";
    for (const std::string& name : cases) text += text_cell("test " + name) + ",";
    return text;
  }

  std::string cells(const SubmissionResult& result) const {
    std::string text;
    for (std::size_t at = 0; at < groups.size(); ++at) {
      text += (at < result.groups.size() ? as_points(result.groups[at].points) : "") + ",";
    }
    for (const std::string& name : cases) {
      const auto test = std::ranges::find(result.cases, name, &CaseResult::name);
      if (result.score)
        text += as_points(test == result.cases.end() ? 0 : test->earned.value_or(0));
      text += ",";
    }
    return text;
  }
};

std::string csv_row(const SubmissionResult& result) {
  const Tally tally = tally_of(result);
  const bool measured = !result.cases.empty();
  const auto cpu = std::chrono::round<std::chrono::milliseconds>(tally.peak.cpu);
  std::vector<std::string_view> causes;
  causes.reserve(result.causes.size());
  for (const Cause& cause : result.causes) causes.push_back(cause.id);

  const std::array cells{
      text_cell(result.name),
      std::string(result.finished ? code_of(result.verdict) : "unfinished"),
      fmt::to_string(tally.passed),
      fmt::to_string(tally.cases),
      result.score ? fmt::format("{:.2f}", *result.score) : "",
      measured ? fmt::to_string(cpu.count()) : "",
      measured ? fmt::to_string(tally.peak.memory.count / kibibytes(1).count) : "",
      fmt::to_string(result.runs),
      text_cell(result.language),
      text_cell(tally.failed_case),
      text_cell(fmt::to_string(fmt::join(causes, " "))),
      text_cell(with_warnings(tally.reason, result)),
      text_cell(result.path),
      result.student_id ? text_cell(*result.student_id) : "",
      result.points ? as_points(*result.points) : "",
      result.max_points ? as_points(*result.max_points) : "",
      result.previous_score ? fmt::format("{:.2f}", *result.previous_score) : "",
  };
  return fmt::format("\r\n{},", fmt::join(cells, ","));
}

}  // namespace

std::string to_csv(const Report& report) {
  // Without the byte order mark, Excel reads the file in the system's legacy encoding.
  std::string csv =
      "\xEF\xBB\xBF"
      "name,verdict,passed,cases,score,cpu_ms,memory_kib,runs,language,failed_case,causes,detail,"
      "path,student_id,points,max_points,previous_score,";
  const PointColumns columns(report);
  csv += columns.titles() + "seal";
  for (const SubmissionResult& result : report.submissions)
    csv += csv_row(result) + columns.cells(result);
  return sealed(csv + (report.submissions.empty() ? " " : ""), "\r\n");
}

}  // namespace gauntlet
