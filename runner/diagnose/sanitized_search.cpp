#include "runner/diagnose/sanitized_search.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "reference/text/phrases.hpp"
#include "runner/diagnose/crash.hpp"
#include "runner/process/interrupt.hpp"
#include "runner/search/minimise.hpp"
#include "runner/search/oracle.hpp"

namespace gauntlet {
namespace {

void warn_of_fault(const Cause& fault, const std::string& input, std::vector<Cause>& faults,
                   std::vector<std::string>& warnings) {
  if (std::ranges::count(faults, fault.line, &Cause::line) > 0) return;
  constexpr std::size_t most_shown = 1000;
  faults.push_back(fault);
  warnings.push_back(fmt::format(
      "Undefined behaviour{} hides behind a right answer, so another compiler or machine may give "
      "a wrong one. It happens on this input{}:\n{}",
      fault.line ? fmt::format(" at line {}", *fault.line) : "",
      input.size() > most_shown
          ? fmt::format(", which goes on to {}", counted(input.size(), "byte"))
          : "",
      input.substr(0, std::min(input.size() - 1, most_shown))));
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

void find_hidden_fault(const BuiltSubmission& built, const Contestant& checked,
                       const std::vector<Content>& inputs, std::vector<Cause>& faults,
                       std::vector<std::string>& warnings) {
  constexpr std::chrono::seconds time_for_each_step{2};
  // From both ends, since the time may not last and an overrun often needs the largest input.
  const auto source = source_from([&, given = std::size_t{0}]() mutable -> std::optional<Trial> {
    if (given == inputs.size()) return std::nullopt;
    const std::size_t at = given % 2 == 0 ? given / 2 : inputs.size() - 1 - given / 2;
    ++given;
    return trial_of("", inputs[at].text());
  });
  std::optional<Judgement> stopped;
  const Objective crashes = [&](const Trial& trial) {
    if (trial.verdict == Verdict::runtime_error) stopped = trial;
    return stopped ? Progression::stop : Progression::go_on;
  };
  WarmTrust trust;
  run_search({*source, probers_of(built.problem, checked, trust), no_oracle(), crashes},
             {.budget = time_for_each_step, .least_runs = 100});
  if (!stopped) return;
  const Counterexample small = minimise(without_answers(built.problem), checked, trust, *stopped,
                                        {.time = time_for_each_step});
  const std::string input = small.truncated ? stopped->test.input.text() : small.input;
  if (const auto fault = find_crash(built, Content(input)))
    warn_of_fault(*fault, input, faults, warnings);
}

}  // namespace gauntlet
