#include "runner/report/promises.hpp"

#include <fmt/format.h>

#include "reference/text/phrases.hpp"
#include "reference/text/text.hpp"
#include "runner/report/layout.hpp"
#include "runner/report/marks.hpp"
#include "runner/report/tally.hpp"

namespace gauntlet {
namespace {

std::vector<std::string> promise_row(const SubmissionResult& result, bool colour) {
  const std::chrono::duration<double> slowest = tally_of(result).peak.cpu;
  return {printable_line(result.name),
          std::string(code_of(result.verdict)) + (result.points ? " " + mark_of(result) : ""),
          fmt::format("{}/{}", result.cases.size(), result.total_cases),
          fmt::format("{:.2f} s", slowest.count()),
          result.promise->kept ? inked("kept", Ink::good, colour)
                               : inked("BROKEN: " + result.promise->message, Ink::bad, colour)};
}

/// What a problem setter needs in order to see why a promise was broken.
std::string broken_details(const SubmissionResult& result) {
  const std::string name = printable_line(result.name);
  if (!result.message.empty()) return fmt::format("\n{}:\n{}", name, indented(result.message));
  if (result.cases.empty() || result.cases.back().detail.empty()) return "";
  const CaseResult& last = result.cases.back();
  return fmt::format("\n{} on {}:\n{}", name, printable_line(last.name), indented(last.detail));
}

}  // namespace

std::string promises_to_terminal(const Report& report, bool colour) {
  std::vector<std::vector<std::string>> rows{{"submission", "verdict", "cases", "time", "promise"}};
  std::string details;
  std::size_t broken = 0;
  for (const SubmissionResult& result : report.submissions) {
    rows.push_back(promise_row(result, colour));
    if (result.promise->kept) continue;
    ++broken;
    details += broken_details(result);
  }
  for (const auto& [name, message] : report.skipped) {
    rows.push_back({printable_line(name), "-", "", "", "skipped: " + printable_line(message, 400)});
  }
  const auto& derived = report.package->derived_time_limit;
  return fmt::format(
      "{}{}\n{}: {} kept, {} broken, {} skipped{}. {}Sandbox: {}.\n", aligned(rows, "<<>><"),
      details, printable_line(report.package->title),
      counted(report.submissions.size() - broken, "promise"), broken, report.skipped.size(),
      report.interrupted ? ", then interrupted" : "",
      derived ? fmt::format("Derived time limit: {} s. ", derived->count() / 1000.0) : "",
      report.sandbox);
}

}  // namespace gauntlet
