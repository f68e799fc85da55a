#include "runner/report/terminal.hpp"

#include <algorithm>
#include <map>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "reference/text/text.hpp"
#include "runner/report/findings.hpp"
#include "runner/report/format_used.hpp"
#include "runner/report/layout.hpp"
#include "runner/report/marks.hpp"
#include "runner/report/mending.hpp"
#include "runner/report/search_text.hpp"
#include "runner/report/tally.hpp"

namespace gauntlet {
namespace {

bool is_open(const SubmissionResult& result) {
  return !result.finished && result.verdict == Verdict::accepted;
}

std::string verdict_in_words(const SubmissionResult& result, bool colour) {
  if (is_open(result)) return inked("Interrupted", Ink::caution, colour);
  if (result.tried && result.cases.empty() && result.verdict == Verdict::accepted) {
    return inked("Ran to its end", Ink::caution, colour);
  }
  if (result.verdict == Verdict::accepted && result.worst) {
    return inked("No limit broken", Ink::good, colour);
  }
  const bool only_searched = result.search || !result.properties.empty();
  if (result.verdict == Verdict::accepted && only_searched) {
    return inked("No failure found", Ink::good, colour);
  }
  return inked(name_of(result.verdict), ink_for(result.verdict), colour);
}

std::string after_test_set(const Report& report, const SubmissionResult& result) {
  const auto failure = std::find_if(result.cases.begin(), result.cases.end(), [](const auto& test) {
    return test.verdict != Verdict::accepted;
  });
  if (failure == result.cases.end()) {
    if (result.cases.size() == result.total_cases) {
      return fmt::format(" on {}{}", result.total_cases > 1 ? "all " : "",
                         counted(result.total_cases, "case"));
    }
    return fmt::format(" {} {} of {}", result.finished ? "on" : "after passing",
                       result.cases.size(), counted(result.total_cases, "case"));
  }
  const Shard shard = report.shard.value_or(Shard{});
  const auto number = (failure - result.cases.begin()) * shard.count + shard.index;
  return fmt::format(" on case {} of {} ({})", number, result.total_cases,
                     printable_line(failure->name));
}

std::string after_search(const SubmissionResult& result) {
  if (result.worst) return " after " + counted(result.runs, "run");
  if (result.counterexamples.empty()) {
    return (result.finished ? " in " : " after ") + counted(result.runs, "run");
  }
  const Counterexample& first = result.counterexamples.front();
  if (first.is_sample) return " on the sample " + printable_line(first.origin);
  if (!result.search->scenarios.contains(first.origin)) {
    return " on the saved counterexample " + printable_line(first.origin);
  }
  return fmt::format(" on run {} ({})", fmt::group_digits(first.index + 1),
                     printable_line(first.origin));
}

std::string after_properties(const SubmissionResult& result) {
  const auto falsified = std::count_if(result.properties.begin(), result.properties.end(),
                                       [](const auto& property) { return !property.passed; });
  return fmt::format(", {} of {} falsified", falsified, result.properties.size());
}

std::string headline(const Report& report, const SubmissionResult& result, bool colour) {
  std::string text = fmt::format("{}: {}", printable_line(result.name),  //
                                 verdict_in_words(result, colour));
  if (!result.message.empty()) return text + "\n" + indented(result.message);
  if (result.search) {
    text += after_search(result);
  } else if (!result.properties.empty()) {
    text += after_properties(result);
  } else if (result.total_cases > 0) {
    text += after_test_set(report, result);
  }
  return text + "\n";
}

/// With `--all`, how each failing case failed.
std::string list_failures(const SubmissionResult& result, bool colour) {
  constexpr std::size_t most_listed = 12;
  std::vector<std::vector<std::string>> rows;
  std::size_t failures = 0;
  for (const CaseResult& test : result.cases) {
    if (test.verdict == Verdict::accepted || ++failures > most_listed) continue;
    rows.push_back({"  " + inked(code_of(test.verdict), Ink::bad, colour),
                    printable_line(test.name), printable_line(test.detail, 100)});
  }
  const Tally tally = tally_of(result);
  std::string text = describe_points(result, colour);
  text += fmt::format("Score {:.1f}: passed {} of {}{}{}\n{}", *result.score, tally.passed,
                      counted(tally.cases, "case"), tally.beside.empty() ? "" : ". ", tally.beside,
                      aligned(rows, "<<<"));
  if (failures > most_listed) text += fmt::format("  ... and {} more\n", failures - most_listed);
  return text;
}

/// What was measured, and under which conditions.
std::string small_print(const Report& report, const SubmissionResult& result) {
  std::vector<std::string> facts;
  if (!result.cases.empty()) {
    const Usage peak = tally_of(result).peak;
    facts.push_back(fmt::format("time {} of {}", in_milliseconds(peak.cpu),
                                in_milliseconds(result.limits.time)));
    facts.push_back(
        fmt::format("memory {} of {}", in_mebibytes(peak.memory), describe(result.limits.memory)));
  }
  // Over a few runs, a rate would measure only the warming up.
  if (result.search && !result.worst && (result.runs >= 100 || result.search->out_of_time)) {
    const double seconds = std::chrono::duration<double>(result.search->elapsed).count();
    const auto rate = static_cast<std::uint64_t>(result.runs / std::max(seconds, 1e-3));
    facts.push_back(fmt::format(
        "{} a second for {:.1f} s{}", counted(rate, result.search->warm ? "warm run" : "cold run"),
        seconds, result.search->out_of_time ? ", when its time was up" : ""));
  }
  if (!report.repeat.empty()) facts.push_back(fmt::format("seed {}", report.seed));
  if (!result.language.empty()) facts.push_back(printable_line(result.language));
  facts.push_back("sandbox " + printable_line(report.sandbox));
  return fmt::format("{}", fmt::join(facts, ", "));
}

std::string describe_one(const Report& report, const TerminalStyle& style) {
  const SubmissionResult& result = report.submissions.front();
  std::string text = describe_format(report) + headline(report, result, style.colour);
  if (result.score) text += list_failures(result, style.colour);
  if (result.worst) {
    text += describe_worst(result);
  } else if (result.search && result.verdict == Verdict::accepted && result.runs > 0) {
    text += describe_coverage(result);
  }
  const std::string findings =
      describe_findings(result, style) + describe_repair(result, style.colour);
  text += findings + (findings.empty() ? "" : "\n");
  if (!report.repeat.empty()) text += "Repeat it: " + printable_line(report.repeat, 4096) + "\n";
  return text + inked("(" + small_print(report, result) + ")", Ink::faint, style.colour) + "\n";
}

std::vector<std::string> class_row(const SubmissionResult& result, bool scored, bool colour) {
  const Tally tally = tally_of(result);
  const bool ran = !result.cases.empty();
  std::vector<std::string> row{
      printable_line(result.name, 80),
      is_open(result) ? "-" : inked(code_of(result.verdict), ink_for(result.verdict), colour),
      ran ? fmt::format("{}/{}", tally.passed, tally.cases) : "-",
      ran ? in_milliseconds(tally.peak.cpu) : "-", ran ? in_mebibytes(tally.peak.memory) : "-"};
  if (scored) row.push_back(mark_of(result));
  std::vector<std::string> causes;
  causes.reserve(result.causes.size());
  for (const Cause& cause : result.causes) causes.push_back(cause.id);
  const std::string why = !causes.empty()             ? fmt::to_string(fmt::join(causes, ", "))
                          : tally.failed_case.empty() ? tally.reason
                                                      : tally.failed_case + ": " + tally.reason;
  row.push_back(with_warnings(printable_line(why, 100), result));
  return row;
}

std::string count_verdicts(const Report& report) {
  std::map<Verdict, int> counts;
  int open = 0;
  for (const SubmissionResult& result : report.submissions) {
    ++(is_open(result) ? open : counts[result.verdict]);
  }
  std::vector<std::string> parts;
  parts.reserve(counts.size() + 1);
  for (const auto& [verdict, count] : counts) {
    parts.push_back(fmt::format("{} {}", count, code_of(verdict)));
  }
  if (open > 0) parts.push_back(fmt::format("{} interrupted", open));
  return fmt::format("{}{}{} (sandbox {})\n", counted(report.submissions.size(), "submission"),
                     parts.empty() ? "" : ": ", fmt::join(parts, ", "),
                     printable_line(report.sandbox));
}

std::string describe_notices(const Report& report, bool colour) {
  std::string text;
  for (const std::string& notice : notices_of(report))
    text += inked(notice, Ink::caution, colour) + "\n";
  return text.empty() ? text : text + "\n";
}

std::string describe_class(const Report& report, const TerminalStyle& style) {
  std::string text;
  std::vector<std::vector<std::string>> rows{{"Name", "Verdict", "Passed", "Time", "Memory"}};
  const bool has_points = std::ranges::any_of(
      report.submissions, [](const SubmissionResult& result) { return result.points.has_value(); });
  if (report.keep_going) rows[0].emplace_back(has_points ? "Points" : "Score");
  rows[0].emplace_back("Why");
  for (std::string& heading : rows[0]) heading = inked(heading, Ink::strong, style.colour);
  // A shard of a class has whole submissions, so its cases are numbered as in any other run.
  const Report unsharded;
  for (const SubmissionResult& result : report.submissions) {
    rows.push_back(class_row(result, report.keep_going, style.colour));
    const bool has_findings = style.class_findings && !result.counterexamples.empty();
    if (!has_findings && result.verdict != Verdict::judge_error) continue;
    text += headline(unsharded, result, style.colour) + describe_findings(result, style) + "\n";
  }
  text += describe_notices(report, style.colour);
  return text + aligned(rows, report.keep_going ? "<<>>>><" : "<<>>><") + "\n" +
         count_verdicts(report);
}

}  // namespace

std::string to_terminal(const Report& report, const TerminalStyle& style) {
  const std::string text =
      report.is_class ? describe_class(report, style)
                      : describe_notices(report, style.colour) + describe_one(report, style);
  return report.gradebook ? text + describe_gradebook(*report.gradebook) : text;
}

}  // namespace gauntlet
