#include "runner/report/tally.hpp"

#include <algorithm>

#include "reference/format/text.hpp"

namespace gauntlet {
namespace {

/// A compiler opens with context such as "In function 'main':", so its first error says more.
std::string_view telling_line(std::string_view text) {
  const std::size_t error = text.find("error:");
  if (error != std::string_view::npos) {
    const std::size_t line_break = text.rfind('\n', error);
    if (line_break != std::string_view::npos) text.remove_prefix(line_break + 1);
  }
  return text.substr(0, text.find('\n'));
}

std::string_view reason_for(const SubmissionResult& result) {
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
  Tally tally;
  for (const CaseResult& test : result.cases) {
    tally.peak.cpu = std::max(tally.peak.cpu, test.usage.cpu);
    tally.peak.wall = std::max(tally.peak.wall, test.usage.wall);
    tally.peak.memory = std::max(tally.peak.memory, test.usage.memory);
    if (test.verdict == Verdict::accepted) {
      ++tally.passed;
    } else if (tally.failed_case.empty()) {
      tally.failed_case = test.name;
    }
  }
  std::string reason(reason_for(result));
  std::replace(reason.begin(), reason.end(), '\n', ' ');
  tally.reason = printable_line(reason, 300);
  return tally;
}

}  // namespace gauntlet
