#include "runner/judge/grade.hpp"

#include <gmock/gmock.h>

#include "runner/testing/fakes.hpp"

namespace gauntlet {
namespace {

/// Ten cases, named "0" to "9", on a program that is wrong on 3 and crashes on 6.
SubmissionResult graded(const GradeOptions& options) {
  const Problem problem = fakes::sum_problem();
  std::vector<TestCase> cases;
  cases.reserve(10);
  for (int value = 0; value < 10; ++value) {
    cases.push_back(solved_case(problem, std::to_string(value), "1\n" + std::to_string(value)));
  }
  const Contestant contestant = fakes::contestant([](const fakes::Numbers& numbers) {
    if (numbers[0] == 6) return Run{.code = 1};
    return fakes::printing(numbers[0] == 3 ? 4 : numbers[0]);
  });
  SubmissionResult result;
  grade_cases(problem, contestant, cases, options, result);
  return result;
}

std::string names_run(const SubmissionResult& result) {
  std::string names;
  for (const CaseResult& test : result.cases) names += test.name;
  return names;
}

TEST(Grading, StopsAtTheFirstFailureWhateverTheJobs) {
  for (const int jobs : {1, 2, 7}) {
    const SubmissionResult result = graded({.jobs = jobs});
    EXPECT_EQ(result.verdict, Verdict::wrong_answer);
    EXPECT_EQ(names_run(result), "0123");
  }
}

TEST(Grading, RunningAllCasesKeepsTheFirstVerdict) {
  const SubmissionResult result = graded({.all = true, .jobs = 2});
  EXPECT_EQ(result.verdict, Verdict::wrong_answer);
  EXPECT_EQ(names_run(result), "0123456789");
}

TEST(Grading, AShardRunsEveryNthCase) {
  const SubmissionResult result = graded({.all = true, .shard = {3, 4}});
  EXPECT_EQ(result.verdict, Verdict::runtime_error);
  EXPECT_EQ(names_run(result), "26");
  EXPECT_EQ(result.total_cases, 10);
}

}  // namespace
}  // namespace gauntlet
