#include "runner/report/search_text.hpp"

#include <vector>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "reference/text/phrases.hpp"
#include "reference/text/text.hpp"
#include "runner/report/layout.hpp"

namespace gauntlet {
namespace {

/// "3, 7-9" for 3, 7, 8 and 9.
std::string in_ranges(const std::vector<int>& lines) {
  std::vector<std::string> ranges;
  for (std::size_t first = 0, last = 0; first < lines.size(); first = ++last) {
    while (last + 1 < lines.size() && lines[last + 1] == lines[last] + 1) ++last;
    ranges.push_back(first == last ? fmt::to_string(lines[first])
                                   : fmt::format("{}-{}", lines[first], lines[last]));
  }
  return fmt::to_string(fmt::join(ranges, ", "));
}

}  // namespace

std::string describe_coverage(const SubmissionResult& result) {
  const SearchSummary& search = *result.search;
  std::vector<std::string> scenarios;
  scenarios.reserve(search.scenarios.size());
  for (const auto& [name, runs] : search.scenarios) scenarios.push_back(printable_line(name));
  std::string text = fmt::format("It passed inputs of up to {} from {}: {}.\n",
                                 counted(search.largest_input, "byte"),
                                 counted(scenarios.size(), "scenario"), fmt::join(scenarios, ", "));
  if (search.rejected + search.dropped + search.repeated > 0) {
    text += fmt::format(
        "Of {} made, {} were rejected as illegal and {} were run, {} of them repeats.\n",
        counted(search.made, "input"), fmt::group_digits(search.rejected + search.dropped),
        fmt::group_digits(result.runs), fmt::group_digits(search.repeated));
  }
  if (search.unanswered > 0) {
    text += fmt::format(
        "The reference was too slow for {}, so only crashes and limits were checked there.\n",
        counted(search.unanswered, "input"));
  }
  if (search.replayed > 0) {
    text += fmt::format("It also passed {}.\n", counted(search.replayed, "saved counterexample"));
  }
  if (const std::vector<int>& lines = search.lines_not_run; !lines.empty()) {
    text += fmt::format("{} {} never ran on the most varied of those inputs.\n",
                        lines.size() == 1 ? "Line" : "Lines", in_ranges(lines));
  }
  return text + "That is evidence, not proof: an input that was not tried may still break it.\n";
}

std::string describe_worst(const SubmissionResult& result) {
  const WorstResult& worst = *result.worst;
  std::string text = fmt::format("The costliest input has {}. It took {} of {}, and {} of {}.\n",
                                 counted(worst.bytes, "byte"), in_milliseconds(worst.usage.cpu),
                                 in_milliseconds(result.limits.time),
                                 in_mebibytes(worst.usage.memory), describe(result.limits.memory));
  if (worst.growth)
    text += fmt::format("On inputs like it, the work is {}.\n", printable_line(*worst.growth));
  if (worst.line) text += fmt::format("The hottest line is {}.\n", *worst.line);
  if (result.counterexamples.empty() && !worst.saved_as.empty()) {
    text += fmt::format("Saved as {}\n", printable_line(worst.saved_as, 4096));
  }
  return text;
}

}  // namespace gauntlet
