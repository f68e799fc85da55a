#include "runner/diagnose/sanitized_search.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "runner/diagnose/crash.hpp"
#include "runner/process/interrupt.hpp"

namespace gauntlet {
namespace {

void warn_of_fault(const Cause& fault, const std::string& input, std::vector<Cause>& faults,
                   std::vector<std::string>& warnings) {
  if (std::ranges::count(faults, fault.line, &Cause::line) > 0) return;
  faults.push_back(fault);
  warnings.push_back(fmt::format(
      "Undefined behaviour{} hides behind a right answer, so another compiler or machine may give "
      "a wrong one. It happens on this input:\n{}",
      fault.line ? fmt::format(" at line {}", *fault.line) : "",
      input.substr(0, input.size() - 1)));
}

}  // namespace

Program failing_fast(Program sanitized) {
  for (std::string& setting : sanitized.command.environment) {
    if (setting.starts_with("ASAN_OPTIONS=") || setting.starts_with("UBSAN_OPTIONS=")) {
      setting += ":halt_on_error=1:symbolize=0";
    }
  }
  return sanitized;
}

SearchResult sanitized_search(const BuiltSubmission& built, const Contestant& checked,
                              const SearchOptions& options, std::vector<Cause>& faults) {
  SearchResult result = search(built.problem, checked, options);
  const std::vector<Counterexample> finds = std::exchange(result.counterexamples, {});
  Judge ordinary(built.problem, built.contestant);
  for (const Counterexample& find : finds) {
    const Judgement judgement = ordinary.judge(find.input);
    if (judgement.verdict != Verdict::accepted) {
      Counterexample& kept = result.counterexamples.emplace_back(find);
      const Counterexample unchecked = counterexample_from(judgement);
      kept.verdict = unchecked.verdict;
      kept.detail = unchecked.detail;
      kept.actual = unchecked.actual;
      kept.errors = unchecked.errors;
    } else if (const auto fault = find_crash(built, Content(find.input))) {
      warn_of_fault(*fault, find.input, faults, result.warnings);
    }
  }
  if (finds.empty() || !result.counterexamples.empty() || interrupted()) return result;

  // The sanitizers stopped the program short of its answers, and a wrong one may lie beyond.
  SearchOptions rest = options;
  if (rest.budget) *rest.budget -= duration_cast<std::chrono::milliseconds>(result.summary.elapsed);
  SearchResult beyond = search(built.problem, built.contestant, rest);
  beyond.warnings.insert(beyond.warnings.begin(), result.warnings.begin(), result.warnings.end());
  return beyond;
}

}  // namespace gauntlet
