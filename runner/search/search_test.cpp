#include "runner/search/search.hpp"

#include <algorithm>
#include <atomic>

#include <gmock/gmock.h>

#include "runner/process/files.hpp"
#include "runner/search/saved.hpp"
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

/// The sum problem with a reference of its own, which does `mishap` first.
Problem with_reference_that(const std::function<void(const Numbers&)>& mishap) {
  Problem problem = fakes::sum_problem();
  problem.solve_warm =
      problem.reference.solve = [mishap, solve = problem.reference.solve](std::string_view input) {
        mishap(fakes::numbers_in(input));
        return solve(input);
      };
  return problem;
}

TEST(Finds, AreOnDiskBeforeShrinkingStartsAndOnlyTheShrunkOneStays) {
  const TemporaryFolder folder;
  const auto saved = [&] {
    std::vector<std::string> warnings;
    return load_saved(folder.path(), fakes::sum_problem(), warnings);
  };
  std::size_t while_shrinking = 0;
  searched(fakes::contestant(wrong_from_three_numbers),
           {.keep_in = folder.path(),
            .on_shrinking = [&](int, std::uint64_t) { while_shrinking = saved().size(); }});
  EXPECT_EQ(while_shrinking, 1);
  ASSERT_EQ(saved().size(), 1);
  EXPECT_EQ(saved()[0].input.text(), "3\n0 0 0\n");
}

TEST(Finds, OutliveAnyErrorWhileShrinking) {
  Problem problem = fakes::sum_problem();
  problem.generator.shrink = [](auto&&...) -> Shrunk { throw JudgeError("the disk is on fire"); };
  const SearchResult result =
      search(problem, fakes::contestant(wrong_from_three_numbers), {.runs = 99});
  EXPECT_THAT(result.counterexamples.at(0).note, HasSubstr("on fire"));
}

TEST(Finds, AreShrunkAroundInputsOnWhichTheReferenceCrashes) {
  const Problem problem = with_reference_that([](const Numbers& numbers) {
    if (numbers.size() < 4) throw ReferenceCrashed("it needs four");
  });
  const SearchResult result = search(problem, fakes::contestant(wrong_from_three_numbers),
                                     {.saved = {{"old.in", Content("6\n1 2 3 4 5 6\n")}}});
  EXPECT_EQ(result.counterexamples.at(0).input, "4\n0 0 0 0\n");
}

TEST(Finds, IncludeAnOutputOnWhichTheCheckerFails) {
  Problem problem = fakes::sum_problem();
  problem.output_validator = [](const TestCase& test, const Content& output) {
    if (output.text() != test.answer.text()) throw CheckerFailed("the checker crashed");
    return Compared{};
  };
  const SearchResult result =
      search(problem, fakes::contestant(wrong_from_three_numbers), {.runs = 99});
  EXPECT_EQ(result.counterexamples.at(0).input, "3\n0 0 0\n");
  EXPECT_EQ(result.counterexamples[0].verdict, Verdict::judge_error);
}

void too_slow_past_five(const Numbers& numbers) {
  if (numbers.size() > 5) throw ReferenceTooSlow("too slow");
}

TEST(SlowReferences, AreComparedWithWhereTheyReachWithValuesAtTheirBounds) {
  const Contestant contestant = fakes::contestant([](const Numbers& numbers) {
    return fakes::printing(std::min(fakes::sum_of(numbers), 499));
  });
  const SearchResult result =
      search(with_reference_that(too_slow_past_five), contestant, {.runs = 3000});
  EXPECT_EQ(result.counterexamples.at(0).input, "5\n100 100 100 100 100\n");
}

TEST(SlowReferences, LeaveTheProgramToRunAloneBeyondTheirReach) {
  const Problem problem = with_reference_that(too_slow_past_five);
  const SearchResult passed = search(problem, fakes::contestant(fakes::summing), {.runs = 600});
  EXPECT_THAT(passed.counterexamples, IsEmpty());
  EXPECT_GT(passed.summary.unanswered, 0);
  EXPECT_FALSE(passed.shortfall);

  const Contestant crashing = fakes::contestant([](const Numbers& numbers) {
    return numbers.size() >= 15 ? gauntlet::Run{.code = 1} : fakes::summing(numbers);
  });
  const Counterexample found = search(problem, crashing, {.runs = 3000}).counterexamples.at(0);
  EXPECT_EQ(found.input, "15\n0 0 0 0 0 0 0 0 0 0 0 0 0 0 0\n");
  EXPECT_FALSE(found.answered);
}

TEST(CrashingReferences, AreAnErrorUnlessTheirInputsMayBeDropped) {
  const Problem problem = with_reference_that([](const Numbers& numbers) {
    if (numbers.size() == 3) throw ReferenceCrashed("not three");
  });
  const Contestant right = fakes::contestant(fakes::summing, fakes::summing);
  EXPECT_THROW(search(problem, right, {.runs = 300}), ReferenceCrashed);
  const SearchResult result = search(problem, right, {.runs = 300, .drop_unanswered = true});
  EXPECT_GT(result.summary.dropped, 0);
  EXPECT_EQ(result.runs + result.summary.dropped, 300);
}

std::string shortfall_of(const Problem& problem) {
  return search(problem, fakes::contestant(fakes::summing), {.runs = 60})
      .shortfall.value_or("none");
}

Problem with_inputs(std::string_view format, const Rule& rule) {
  Problem problem = fakes::sum_problem();
  problem.format = parse_format(format);
  problem.generator = plain_generator(problem.format, rule);
  return problem;
}

std::optional<Violation> only_zeros(const Document& document) {
  return std::ranges::max(document["x"]) == 0 ? std::nullopt : std::optional(Violation{2, "no"});
}

TEST(NextToNothing, IsNamedWithItsCause) {
  EXPECT_THAT(shortfall_of(with_inputs("N: 2..2\nx[N]: 0..10^6\n", only_zeros)),
              HasSubstr("the validator rejected"));
  EXPECT_THAT(shortfall_of(with_reference_that([](const Numbers&) { throw ReferenceTooSlow(""); })),
              HasSubstr("the reference was too slow"));
  Problem unseeded = fakes::sum_problem();
  unseeded.generator = {.explore = [](std::uint64_t, std::string_view) -> InputStream {
    return [] { return GeneratedInput{"1\n7\n", "generator"}; };
  }};
  EXPECT_THAT(shortfall_of(unseeded), HasSubstr("the same input 60 times"));
}

TEST(NextToNothing, IsFineWhereThereIsNoMore) {
  EXPECT_EQ(shortfall_of(with_inputs("N: 1..1\nx[N]: 0..2\n", {})), "none");
  EXPECT_EQ(shortfall_of(with_inputs("N: 1..1\nx[N]: 0..9\n", only_zeros)), "none");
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
