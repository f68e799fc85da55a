#include "runner/session/test_set.hpp"

#include <fmt/format.h>

#include "runner/load/test_folder.hpp"

namespace gauntlet {

TestSet test_set_for(const GradeRequest& request, const Context& context) {
  const Problem& problem = context.problem();
  TestSet set{request.cases ? load_test_folder(*request.cases, problem) : problem.load_cases()};
  if (set.cases.empty()) {
    throw UsageError(fmt::format("{} has no test cases. A case is a pair such as 1.in and 1.ans.",
                                 shell_word(request.cases.value_or(request.problem).string())));
  }
  const std::size_t generated = std::ranges::count_if(set.cases, &TestCase::generated);
  if (generated < set.cases.size() && !request.grading.count_generated) set.unmarked = generated;
  std::vector<std::string> marked(set.cases.size() - set.unmarked);
  for (std::size_t at = 0; at < marked.size(); ++at) marked[at] = set.cases[at].name;
  if (problem.scoring) set.scoring = problem.scoring(marked);
  return set;
}

const TestCase& case_called(const std::string& name, const std::vector<TestCase>& cases) {
  const std::string stem = name.ends_with(".in") ? name.substr(0, name.size() - 3) : name;
  const auto fits = [&](const TestCase& test) {
    return ("/" + test.name).ends_with("/" + stem) || stem.ends_with("/" + test.name);
  };
  const bool is_exact = std::ranges::count(cases, name, &TestCase::name) > 0;
  if (!is_exact && std::ranges::count_if(cases, fits) == 1)
    return *std::ranges::find_if(cases, fits);
  return item_named("--case", name, cases);
}

}  // namespace gauntlet
