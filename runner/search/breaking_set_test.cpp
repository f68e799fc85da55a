#include "runner/search/breaking_set.hpp"

#include <gmock/gmock.h>

#include "runner/testing/fakes.hpp"

namespace gauntlet {
namespace {

Contestant wrong_when(const std::function<bool(const fakes::Numbers&)>& is_wrong) {
  return fakes::contestant([is_wrong](const fakes::Numbers& numbers) {
    return is_wrong(numbers) ? fakes::printing(-1) : fakes::summing(numbers);
  });
}

std::vector<BreakingCase> set_against(const std::vector<Contestant>& contestants) {
  return find_breaking_set(fakes::sum_problem(), contestants, {.runs = 200},
                           [](std::size_t, std::size_t) {});
}

TEST(BreakingSet, LeavesOutAFindThatAnotherCovers) {
  const auto cases = set_against({wrong_when([](const auto& all) { return all.size() >= 2; }),
                                  wrong_when([](const auto& all) { return all.size() >= 3; }),
                                  fakes::contestant(fakes::summing)});
  ASSERT_EQ(cases.size(), 1);
  EXPECT_EQ(cases[0].test.input.text(), "3\n0 0 0\n");
  EXPECT_THAT(cases[0].verdicts, testing::ElementsAre(Verdict::wrong_answer, Verdict::wrong_answer,
                                                      Verdict::accepted));
}

TEST(BreakingSet, AProgramThatFailedOnlyOnceIsNoSurvivor) {
  int runs = 0;
  const auto cases = set_against({wrong_when([&](const auto&) { return ++runs == 5; })});
  ASSERT_EQ(cases.size(), 1);
  EXPECT_THAT(cases[0].verdicts, testing::ElementsAre(Verdict::wrong_answer));
  EXPECT_THAT(cases[0].flaky, testing::ElementsAre(true));
}

}  // namespace
}  // namespace gauntlet
