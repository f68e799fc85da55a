#include "runner/report/tally.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "reference/text/phrases.hpp"
#include "reference/text/text.hpp"
#include "runner/language/words.hpp"

namespace gauntlet {
namespace {

/// Python's `File "a.py", line 5` as other tools write it: `a.py:5`.
std::string place_in(std::string_view line) {
  return replaced(replaced(line, "  File \"", ""), "\", line ", ":");
}

/// A tool opens with context, such as "In function 'main':", so its first error says more.
std::string telling_line(std::string_view text) {
  const std::vector<std::string_view> lines = lines_of(text);
  for (const std::string_view line : lines) {
    // Around the linker's words stand offsets and the names of temporary files.
    for (const std::string_view fault : {"undefined reference to", "multiple definition of"}) {
      if (const std::size_t at = line.find(fault); at != std::string_view::npos) {
        return std::string(line.substr(at, line.find(';', at) - at));
      }
    }
    if (mentions(line, "error:") || line.starts_with("error[")) return std::string(line);
    // An interpreter gives the place first, then the source, then such as "SyntaxError: ...".
    if (line != lines.front() && line.substr(0, line.find(' ')).ends_with("Error:")) {
      return fmt::format("{}: {}", place_in(lines.front()), line);
    }
  }
  return std::string(text.substr(0, text.find('\n')));
}

std::string reason_for(const SubmissionResult& result) {
  if (result.promise && !result.promise->kept) return "promise broken: " + result.promise->message;
  if (!result.message.empty()) return telling_line(result.message);
  for (const CaseResult& test : result.cases) {
    if (test.verdict != Verdict::accepted) return test.detail;
  }
  if (!result.counterexamples.empty()) return result.counterexamples.front().detail;
  for (const PropertyResult& property : result.properties) {
    if (!property.passed) return property.message;
  }
  return {};
}

}  // namespace

Tally tally_of(const SubmissionResult& result) {
  const std::size_t unmarked = result.score ? result.unmarked_cases : 0;
  Tally tally{.cases = result.total_cases - unmarked};
  std::size_t failed_beside = 0;
  for (const CaseResult& test : result.cases) {
    const bool is_beside = unmarked > 0 && !test.earned;
    if (is_beside && test.verdict != Verdict::accepted) ++failed_beside;
    tally.peak.cpu = std::max(tally.peak.cpu, test.usage.cpu);
    tally.peak.wall = std::max(tally.peak.wall, test.usage.wall);
    tally.peak.memory = std::max(tally.peak.memory, test.usage.memory);
    if (test.verdict == Verdict::accepted) {
      if (!is_beside) ++tally.passed;
    } else if (tally.failed_case.empty()) {
      tally.failed_case = test.name;
    }
  }
  if (failed_beside > 0) {
    tally.beside = fmt::format("It fails {} of {}, which are no part of the mark.", failed_beside,
                               counted(unmarked, "generated case"));
  }
  std::string reason = reason_for(result);
  std::replace(reason.begin(), reason.end(), '\n', ' ');
  tally.reason = printable_line(reason, 300);
  return tally;
}

std::string with_warnings(std::string why, const SubmissionResult& result) {
  std::vector<std::string> warnings = result.warnings;
  if (std::string beside = tally_of(result).beside; !beside.empty()) warnings.push_back(beside);
  for (const std::string& warning : warnings) {
    const std::string line = printable_line(warning);
    why += why.empty() ? line : fmt::format(" ({})", line);
  }
  return why;
}

}  // namespace gauntlet
