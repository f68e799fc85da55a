#include "runner/search/breaking_set.hpp"

#include <algorithm>
#include <set>

#include "generator/cover.hpp"
#include "runner/judge/grade.hpp"
#include "runner/process/interrupt.hpp"

namespace gauntlet {

std::vector<BreakingCase> find_breaking_set(const Problem& problem,
                                            const std::vector<Contestant>& contestants,
                                            const SearchOptions& options,
                                            const StepProgress& on_progress) {
  std::size_t steps = 0;
  std::vector<TestCase> finds;
  std::set<std::string> seen;
  for (const Contestant& contestant : contestants) {
    on_progress(steps++, 2 * contestants.size());
    for (const Counterexample& found : search(problem, contestant, options).counterexamples) {
      if (!seen.insert(found.input).second) continue;
      finds.push_back({found.origin, Content(found.input), Content(found.expected)});
    }
    throw_if_interrupted();
  }

  std::vector<BreakingCase> cases;
  std::vector<CoverCandidate> candidates;
  for (const TestCase& test : finds) {
    cases.push_back({test});
    candidates.push_back({test.input.size().count});
  }
  for (const Contestant& contestant : contestants) {
    on_progress(steps++, 2 * contestants.size());
    SubmissionResult result;
    grade_cases(problem, contestant, finds, {.all = true, .jobs = options.jobs}, result);
    for (std::size_t at = 0; at < finds.size(); ++at) {
      cases[at].verdicts.push_back(result.cases[at].verdict);
      candidates[at].breaks.push_back(result.cases[at].verdict != Verdict::accepted);
    }
  }

  std::vector<BreakingCase> chosen;
  for (const std::size_t at : choose_cover(candidates)) chosen.push_back(std::move(cases[at]));
  return chosen;
}

}  // namespace gauntlet
