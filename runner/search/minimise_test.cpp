#include "runner/search/minimise.hpp"

#include <gmock/gmock.h>

#include "runner/process/errors.hpp"
#include "runner/testing/fakes.hpp"

namespace gauntlet {
namespace {

constexpr std::string_view eight_numbers = "8\n11 22 33 44 55 66 77 88\n";

Counterexample minimised(const Contestant& contestant, const MinimiseOptions& options = {},
                         const Problem& problem = fakes::sum_problem()) {
  const Judgement failure = Judge(problem, contestant).judge(std::string(eight_numbers));
  WarmTrust trust;
  return minimise(problem, contestant, trust, failure, options);
}

Run always_wrong(const fakes::Numbers& /*numbers*/) { return fakes::printing(-1); }

TEST(Minimising, AWrongAnswerDoesNotDriftIntoACrash) {
  const Counterexample found = minimised(fakes::contestant([](const fakes::Numbers& numbers) {
    return numbers.size() < 4 ? gauntlet::Run{.code = 1} : always_wrong(numbers);
  }));
  EXPECT_EQ(found.verdict, Verdict::wrong_answer);
  EXPECT_EQ(found.input, "4\n0 0 0 0\n");
  EXPECT_EQ(found.expected, "0\n");
  EXPECT_EQ(found.original_bytes, eight_numbers.size());
  EXPECT_EQ(found.note, "");
}

TEST(Minimising, SaysWhenTheFailureIsFlaky) {
  int runs = 0;
  const Counterexample found = minimised(fakes::contestant([&](const fakes::Numbers& numbers) {
    return runs++ % 2 == 0 ? always_wrong(numbers) : fakes::summing(numbers);
  }));
  EXPECT_THAT(found.note, testing::HasSubstr("flaky"));
}

TEST(Minimising, SaysWhenItsRunsWereUsedUp) {
  const Counterexample found =
      minimised(fakes::contestant([](const fakes::Numbers& numbers) {
                  return numbers.size() > 6 ? always_wrong(numbers) : fakes::summing(numbers);
                }),
                {.runs = 2});
  EXPECT_EQ(found.shrink_runs, 2);
  EXPECT_THAT(found.note, testing::HasSubstr("used up its 2 runs"));
}

TEST(Minimising, AnInterruptKeepsTheBestSoFar) {
  int failures = 0;
  const Counterexample found = minimised(fakes::contestant([&](const fakes::Numbers& numbers) {
    if (failures == 2) throw Interrupted();
    if (numbers.size() < 3) return fakes::summing(numbers);
    ++failures;
    return always_wrong(numbers);
  }));
  EXPECT_LT(found.input.size(), eight_numbers.size());
  EXPECT_THAT(found.note, testing::HasSubstr("interrupted"));
}

/// A program that needs `time_for` an input, and is stopped at whatever limit it is given.
Contestant needing(const std::function<int(const fakes::Numbers&)>& time_for) {
  return {.start_cold = [time_for](const Limits& limits) {
    return std::make_unique<fakes::FakeLauncher>([=](const fakes::Numbers& numbers) {
      if (time_for(numbers) <= limits.time.count()) return fakes::summing(numbers);
      return Run{.ending = Ending::time_limit, .killed = true};
    });
  }};
}

TEST(Minimising, AnEndlessLoopIsShrunk) {
  const auto stuck = [](const fakes::Numbers& numbers) {
    return numbers.size() >= 2 ? 1'000'000 : 1;
  };
  EXPECT_EQ(minimised(needing(stuck)).input, "2\n0 0\n");
}

TEST(Minimising, ASlowProgramIsNeverShownAnInputThatItFinishesInTime) {
  const auto slow = [](const fakes::Numbers& numbers) {
    return 300 * static_cast<int>(numbers.size());
  };
  const Counterexample found = minimised(needing(slow));
  EXPECT_EQ(found.verdict, Verdict::time_limit);
  EXPECT_GE(fakes::numbers_in(found.input).size(), 7);
}

TEST(Minimising, ASlowProgramsInputIsCutAsFarAsItClearlyBreaksTheLimit) {
  Problem problem = fakes::sum_problem();
  problem.generator = plain_generator(parse_format("N: 1..10^5\nx[N]: 0..100"), {});
  std::string input = "100000\n";
  for (int item = 1; item <= 100'000; ++item) input += item < 100'000 ? "99 " : "99\n";
  Contestant slow =
      needing([](const fakes::Numbers& numbers) { return static_cast<int>(numbers.size() / 10); });
  slow.limits.time = std::chrono::seconds(1);
  WarmTrust trust;
  const Counterexample found =
      minimise(problem, slow, trust, Judge(problem, slow).judge(input), {});
  EXPECT_EQ(found.verdict, Verdict::time_limit);
  EXPECT_THAT(fakes::numbers_in(found.input).size(),
              testing::AllOf(testing::Gt(12'500), testing::Lt(15'000)));
  EXPECT_LT(found.input.size(), 30'000);
  EXPECT_LT(found.shrink_runs, 200);
}

TEST(Minimising, AProblemWithNoFormatIsShrunkAsFarAsItsValidatorAllows) {
  Problem problem = fakes::sum_problem();
  problem.generator.shrink = nullptr;
  problem.run_validators = [&](const TestCase& test) {
    return problem.checker.validate(test.input.text()).violation;
  };
  const Counterexample found = minimised(fakes::contestant(always_wrong), {}, problem);
  EXPECT_EQ(found.input, "1\n0\n");
  EXPECT_EQ(found.note, "");
}

TEST(Minimising, WithNoValidatorEitherCountsStayRightAndTheNoteSaysSo) {
  Problem problem = fakes::sum_problem();
  problem.generator.shrink = nullptr;
  const Counterexample found = minimised(fakes::contestant(always_wrong), {}, problem);
  EXPECT_EQ(found.input, "1\n11\n");
  EXPECT_THAT(found.note, testing::HasSubstr("check that it is legal"));
}

}  // namespace
}  // namespace gauntlet
