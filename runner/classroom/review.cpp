#include "runner/classroom/review.hpp"

#include <algorithm>
#include <map>

namespace gauntlet {
namespace {

/// More wrong answer files than this look just like a mistake that many students share.
constexpr std::size_t most_doubted_together = 3;

/// The hash of each wrong output by the name of its case, or an empty one where there is none.
using Failures = std::map<std::string, std::string>;

Failures failures_of(const SubmissionResult& result) {
  Failures failures;
  for (const CaseResult& test : result.cases) {
    const bool is_marked = result.score
                               ? test.earned.has_value()
                               : result.cases.size() + result.unmarked_cases <= result.total_cases;
    if (is_marked && test.verdict != Verdict::accepted) failures[test.name] = test.output_hash;
  }
  return failures;
}

std::vector<Doubt> doubts_in(const std::vector<SubmissionResult>& results) {
  std::map<Failures, std::vector<const SubmissionResult*>> alike;
  for (const SubmissionResult& result : results) {
    if (!result.finished || result.cases.empty() || result.verdict == Verdict::judge_error)
      continue;
    const Failures failures = failures_of(result);
    if (failures.size() <= most_doubted_together) alike[failures].push_back(&result);
  }
  std::vector<Doubt> doubts;
  for (const auto& [failures, students] : alike) {
    const SubmissionResult& first = *students.front();
    const bool printed =
        std::ranges::none_of(failures, [](auto& one) { return one.second.empty(); });
    const bool are_few = failures.size() == 1 || 2 * failures.size() < first.cases.size();
    if (failures.empty() || students.size() < 2 || !printed || !are_few) continue;
    Doubt doubt{.failing = students.size()};
    for (const auto& [name, hash] : failures) doubt.cases.push_back(name);
    const auto is_doubted = [&](auto& one) {
      return std::ranges::count(doubt.cases, one.first) > 0;
    };
    bool is_part_of_another = false;
    for (const auto& [others, group] : alike) {
      if (!std::ranges::all_of(others, is_doubted)) continue;
      doubt.among += group.size();
      // Whoever passes one of several tests shows that those are not all wrong.
      is_part_of_another |= !others.empty() && others.size() < failures.size() && group.size() > 1;
    }
    doubt.detail = std::ranges::find(first.cases, doubt.cases.front(), &CaseResult::name)->detail;
    if (2 * doubt.failing > doubt.among && !is_part_of_another) doubts.push_back(std::move(doubt));
  }
  return doubts;
}

}  // namespace

void review_class(Report& report) {
  report.doubts = doubts_in(report.submissions);
  std::map<std::string, std::vector<std::string>> by_hash;
  for (const SubmissionResult& result : report.submissions) {
    if (!result.files_hash.empty()) by_hash[result.files_hash].push_back(result.name);
  }
  report.identical.clear();
  for (auto& [hash, names] : by_hash) {
    if (names.size() > 1) report.identical.push_back(std::move(names));
  }
  std::ranges::sort(report.identical);
}

}  // namespace gauntlet
