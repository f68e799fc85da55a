#include "runner/report/marks.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "reference/text/phrases.hpp"
#include "reference/text/text.hpp"
#include "runner/report/layout.hpp"
#include "runner/result/score.hpp"

namespace gauntlet {
namespace {

std::string points_out_of(double points, std::optional<double> most) {
  return as_points(points, 2) + (most ? "/" + as_points(*most, 2) : "");
}

std::string listed_names(const std::vector<std::string>& names) {
  return printable_line(fmt::to_string(fmt::join(names, "; ")), 1 << 16);
}

}  // namespace

std::string mark_of(const SubmissionResult& result) {
  if (result.points) return points_out_of(*result.points, result.max_points);
  return result.score ? fmt::format("{:.1f}", *result.score) : "-";
}

std::string describe_points(const SubmissionResult& result, bool colour) {
  if (!result.points) return "";
  std::vector<std::vector<std::string>> rows;
  rows.reserve(result.groups.size());
  for (const auto& [name, points, most, verdict] : result.groups) {
    rows.push_back({"  " + printable_line(name), points_out_of(points, most),
                    verdict ? inked(code_of(*verdict), ink_for(*verdict), colour) : "not counted"});
  }
  return fmt::format("Points: {}\n{}", mark_of(result), aligned(rows, "<><"));
}

std::vector<std::string> notices_of(const Report& report) {
  std::vector<std::string> notices;
  notices.reserve(report.doubts.size());
  for (const Doubt& doubt : report.doubts) {
    notices.push_back(fmt::format(
        "Check test {}: {} of the {} who fail no other test fail it with the same output ({}). Its "
        "answer may be wrong.",
        listed_names(doubt.cases), doubt.failing, doubt.among, printable_line(doubt.detail)));
  }
  for (const std::vector<std::string>& names : report.identical) {
    notices.push_back("Identical, byte for byte: " + listed_names(names));
  }
  for (const SubmissionResult& result : report.submissions) {
    if (result.change.empty()) continue;
    const std::string move =
        result.previous_score && result.score
            ? fmt::format("the score {} from {:.1f} to {:.1f}",
                          result.score < result.previous_score ? "fell" : "rose",
                          *result.previous_score, *result.score)
            : fmt::format("the verdict is now {}", code_of(result.verdict));
    notices.push_back(fmt::format("Regraded {}: {}, as {}.", printable_line(result.name), move,
                                  printable_line(result.change, 1000)));
  }
  return notices;
}

std::string describe_gradebook(const FilledGradebook& gradebook) {
  std::string text = fmt::format(
      "Wrote {} with {} out of {} in '{}'{}.\n", printable_line(gradebook.file, 4096),
      counted(gradebook.filled, "mark"), as_points(gradebook.out_of),
      printable_line(gradebook.column),
      gradebook.replaced > 0 ? fmt::format(", {} in place of another", gradebook.replaced) : "");
  const auto add = [&](std::string_view label, const std::vector<std::string>& names) {
    if (!names.empty()) text += fmt::format("{}: {}\n", label, listed_names(names));
  };
  add("In the gradebook with no hand-in, and left as they were", gradebook.no_handin);
  add("Handed in, but not in the gradebook", gradebook.not_listed);
  add("Could not be judged, and left as they were", gradebook.no_mark);
  return text;
}

}  // namespace gauntlet
