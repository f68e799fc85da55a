#include "runner/search/breaking_set.hpp"

#include <algorithm>
#include <map>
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
  std::vector<std::map<std::string, Verdict>> searched;  // By contestant, then by input.
  for (const Contestant& contestant : contestants) {
    on_progress(steps++, 2 * contestants.size());
    auto& verdicts = searched.emplace_back();
    for (const Counterexample& found : search(problem, contestant, options).counterexamples) {
      verdicts[found.input] = found.verdict;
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
  for (std::size_t who = 0; who < contestants.size(); ++who) {
    on_progress(steps++, 2 * contestants.size());
    SubmissionResult result;
    grade_cases(problem, contestants[who], finds, {.all = true, .jobs = options.jobs}, result);
    for (std::size_t at = 0; at < finds.size(); ++at) {
      const auto before = searched[who].find(finds[at].input.text());
      const bool flaky =
          result.cases[at].verdict == Verdict::accepted && before != searched[who].end();
      cases[at].flaky.push_back(flaky);
      cases[at].verdicts.push_back(flaky ? before->second : result.cases[at].verdict);
      candidates[at].breaks.push_back(cases[at].verdicts.back() != Verdict::accepted);
    }
  }

  std::vector<BreakingCase> chosen;
  for (const std::size_t at : choose_cover(candidates)) chosen.push_back(std::move(cases[at]));
  return chosen;
}

}  // namespace gauntlet
