#include "runner/search/search.hpp"

#include <algorithm>
#include <atomic>

#include <gmock/gmock.h>

#include "runner/testing/fakes.hpp"

namespace gauntlet {
namespace {

using fakes::Numbers;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

Run wrong_from_three_numbers(const Numbers& numbers) {
  return fakes::printing(fakes::sum_of(numbers) + (numbers.size() >= 3 ? 1 : 0));
}

SearchResult searched(const Contestant& contestant, SearchOptions options = {}) {
  options.runs = options.runs.value_or(600);
  return search(fakes::sum_problem(), contestant, options);
}

TEST(Searching, ARightProgramUsesEveryRunAndIsNeverAccused) {
  const SearchResult result = searched(fakes::contestant(fakes::summing));
  EXPECT_EQ(result.runs, 600);
  EXPECT_THAT(result.counterexamples, IsEmpty());
}

TEST(Searching, TheFindIsShrunkAndTheSameWhateverTheJobs) {
  const Contestant contestant = fakes::contestant(wrong_from_three_numbers);
  const SearchResult alone = searched(contestant, {.seed = 5, .jobs = 1});
  const SearchResult together = searched(contestant, {.seed = 5, .jobs = 4});
  EXPECT_EQ(alone.counterexamples.at(0).input, "3\n0 0 0\n");
  EXPECT_EQ(together.counterexamples.at(0).input, "3\n0 0 0\n");
  EXPECT_EQ(alone.runs, together.runs);
  EXPECT_EQ(alone.counterexamples[0].shrink_runs, together.counterexamples[0].shrink_runs);
}

TEST(Searching, ShardsSplitTheSameInputsBetweenThem) {
  std::vector<Numbers> seen;
  const Contestant noting = fakes::contestant([&](const Numbers& numbers) {
    seen.push_back(numbers);
    return fakes::summing(numbers);
  });
  searched(noting, {.runs = 50});
  const std::vector<Numbers> whole = std::exchange(seen, {});
  for (const int index : {1, 2, 3}) searched(noting, {.runs = 50, .shard = {index, 3}});
  EXPECT_THAT(seen, testing::UnorderedElementsAreArray(whole));
}

TEST(Searching, ASavedCounterexampleIsTriedBeforeAnyNewInput) {
  const TestCase saved = solved_case(fakes::sum_problem(), "old.in", "4\n1 2 3 4\n");
  const SearchResult result =
      searched(fakes::contestant(wrong_from_three_numbers), {.saved = {saved}});
  EXPECT_EQ(result.runs, 0);
  EXPECT_EQ(result.counterexamples.at(0).origin, "old.in");
}

TEST(Searching, KeepingGoingCollectsEachKindOfFailureOnce) {
  const Contestant contestant = fakes::contestant([](const Numbers& numbers) {
    return numbers.size() >= 10 ? gauntlet::Run{.code = 1} : wrong_from_three_numbers(numbers);
  });
  std::vector<std::string> inputs;
  for (const Counterexample& found : searched(contestant, {.keep_going = true}).counterexamples) {
    inputs.push_back(found.input);
  }
  EXPECT_THAT(inputs, testing::UnorderedElementsAre("3\n0 0 0\n", "10\n0 0 0 0 0 0 0 0 0 0\n"));
}

TEST(WarmRuns, NeverAccuseAProgramThatIsRightWhenCold) {
  const SearchResult result = searched(fakes::contestant(fakes::summing, wrong_from_three_numbers));
  EXPECT_THAT(result.counterexamples, IsEmpty());
  EXPECT_FALSE(result.summary.warm);
  EXPECT_THAT(result.warnings, ElementsAre(HasSubstr("WA from a warm run and AC from a cold one")));
}

TEST(WarmRuns, DoNotHideAProgramThatIsWrongOnlyWhenCold) {
  const SearchResult result = searched(fakes::contestant(wrong_from_three_numbers, fakes::summing));
  EXPECT_EQ(result.counterexamples.at(0).input, "3\n0 0 0\n");
  EXPECT_THAT(result.warnings, ElementsAre(HasSubstr("Fell back to cold runs")));
}

TEST(WarmRuns, DoNearlyAllTheWorkWhileTheyAgree) {
  std::atomic<int> cold_runs = 0;
  const auto counting = [&](const Numbers& numbers) {
    ++cold_runs;
    return fakes::summing(numbers);
  };
  EXPECT_TRUE(searched(fakes::contestant(counting, fakes::summing)).summary.warm);
  EXPECT_THAT(cold_runs.load(), testing::AllOf(testing::Gt(2), testing::Lt(12)));
}

TEST(WarmRuns, GiveWayToColdOnesWhenTheyCannotBeHad) {
  const auto refusing = [](const Numbers&) -> gauntlet::Run { throw CannotKeepWarm("it is shy"); };
  const SearchResult result = searched(fakes::contestant(fakes::summing, refusing));
  EXPECT_EQ(result.runs, 600);
  EXPECT_THAT(result.warnings, ElementsAre(HasSubstr("it is shy")));
}

TEST(WarmRuns, OfTheReferenceAccuseNobodyEither) {
  Problem problem = fakes::sum_problem();
  problem.solve_warm = [](std::string_view) { return "stale\n"; };
  const Contestant right = fakes::contestant(fakes::summing, fakes::summing);
  EXPECT_THAT(search(problem, right, {.runs = 30}).counterexamples, IsEmpty());
}

}  // namespace
}  // namespace gauntlet
