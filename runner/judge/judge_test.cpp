#include "runner/judge/judge.hpp"

#include <csignal>

#include <gmock/gmock.h>

#include "runner/testing/fakes.hpp"

namespace gauntlet {
namespace {

/// Judges "1 + 2" on a program whose runs end as given, and counts the runs that were used.
std::pair<Verdict, std::size_t> verdict_after(const std::vector<Run>& runs) {
  const Problem problem = fakes::sum_problem();
  std::size_t used = 0;
  Judge judge(problem, fakes::contestant([&](const fakes::Numbers&) { return runs.at(used++); }));
  const Verdict verdict = judge.judge("2\n1 2\n").verdict;
  return {verdict, used};
}

Run right_answer_then(Ending ending, int code = 0) {
  Run run = fakes::printing(3);
  run.ending = ending;
  run.code = code;
  run.killed = ending == Ending::time_limit;
  return run;
}

TEST(Judging, TheOutputDecidesOnlyAfterACleanExit) {
  EXPECT_EQ(verdict_after({fakes::printing(3)}).first, Verdict::accepted);
  EXPECT_EQ(verdict_after({fakes::printing(4)}).first, Verdict::wrong_answer);
  EXPECT_EQ(verdict_after({right_answer_then(Ending::exited, 1)}).first, Verdict::runtime_error);
  EXPECT_EQ(verdict_after({right_answer_then(Ending::signalled, SIGSEGV)}).first,
            Verdict::runtime_error);
  EXPECT_EQ(verdict_after({right_answer_then(Ending::memory_limit)}).first, Verdict::memory_limit);
  EXPECT_EQ(verdict_after({right_answer_then(Ending::output_limit)}).first, Verdict::output_limit);
}

TEST(Judging, ATimeoutThatLoadCouldExplainIsRunAgain) {
  using testing::Pair;
  const gauntlet::Run close{.ending = Ending::time_limit};
  const gauntlet::Run idle{.ending = Ending::idle};
  EXPECT_THAT(verdict_after({close, fakes::printing(3)}), Pair(Verdict::accepted, 2));
  EXPECT_THAT(verdict_after({idle, fakes::printing(3)}), Pair(Verdict::accepted, 2));
  EXPECT_THAT(verdict_after({idle, idle}), Pair(Verdict::time_limit, 2));
}

TEST(Judging, AProgramKilledWellPastItsLimitIsNotRunAgain) {
  EXPECT_THAT(verdict_after({right_answer_then(Ending::time_limit)}),
              testing::Pair(Verdict::time_limit, 1));
}

TEST(Judging, AnOutputValidatorOverrulesTheComparison) {
  Problem problem = fakes::sum_problem();
  problem.output_validator = [](const TestCase&, const Content&) {
    return Compared{Match::differs, "not today"};
  };
  const Judgement judgement = Judge(problem, fakes::contestant(fakes::summing)).judge("1\n5\n");
  EXPECT_EQ(judgement.verdict, Verdict::wrong_answer);
  EXPECT_EQ(judgement.detail, "not today");
}

TEST(Judging, AStatusIsNotTheSameCrashAsASignal) {
  const Judgement status{.verdict = Verdict::runtime_error,
                         .run = right_answer_then(Ending::exited, 11)};
  const Judgement signal{.verdict = Verdict::runtime_error,
                         .run = right_answer_then(Ending::signalled, 11)};
  EXPECT_TRUE(same_kind(status, status));
  EXPECT_FALSE(same_kind(status, signal));
}

}  // namespace
}  // namespace gauntlet
