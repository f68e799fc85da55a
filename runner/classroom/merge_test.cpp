#include "runner/classroom/merge.hpp"

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "runner/process/errors.hpp"

namespace gauntlet {
namespace {

ShardReport shard_of(int index, int count, std::vector<SubmissionResult> submissions = {}) {
  const bool is_class = submissions.empty() || submissions[0].name != "alone.cpp";
  return {fmt::format("{}.json", index),
          {.command = "grade",
           .problem = "snake",
           .sandbox = "jail",
           .shard = Shard{index, count},
           .is_class = is_class,
           .submissions = std::move(submissions)}};
}

std::string refusal_of(std::vector<ShardReport> shards) {
  try {
    merge_shards(std::move(shards));
  } catch (const UsageError& error) {
    return error.what();
  }
  return "merged";
}

/// One submission's share of a test set: '.' for a pass, 'W' and 'T' for failures.
SubmissionResult share_of_cases(std::string_view marks, std::size_t total) {
  SubmissionResult result{.name = "alone.cpp", .total_cases = total};
  for (const char mark : marks) {
    const Verdict verdict = mark == '.'   ? Verdict::accepted
                            : mark == 'W' ? Verdict::wrong_answer
                                          : Verdict::time_limit;
    result.cases.push_back({.verdict = verdict});
    if (result.verdict == Verdict::accepted) result.verdict = verdict;
  }
  return result;
}

SubmissionResult share_of_search(std::uint64_t index, std::string input) {
  return {.name = "alone.cpp",
          .verdict = Verdict::wrong_answer,
          .runs = 10,
          .search = SearchSummary{.scenarios = {{"maze", 10}}},
          .counterexamples = {{.input = std::move(input), .index = index}}};
}

TEST(Merge, AClassComesBackInItsOrderWhateverTheOrderOfTheShards) {
  const Report whole = merge_shards(
      {shard_of(2, 2, {{.name = "b"}}), shard_of(1, 2, {{.name = "a"}, {.name = "c"}})});
  std::string names;
  for (const SubmissionResult& result : whole.submissions) names += result.name;
  EXPECT_EQ(names, "abc");
  EXPECT_FALSE(whole.shard);
}

TEST(Merge, AShardMayHaveHadNothingToDo) {
  EXPECT_EQ(merge_shards({shard_of(1, 2, {{.name = "a"}}), shard_of(2, 2)}).submissions.size(), 1);
}

TEST(Merge, TheEarliestFailingCaseOfAnyShardDecides) {
  const Report whole = merge_shards(
      {shard_of(1, 2, {share_of_cases("..W", 8)}), shard_of(2, 2, {share_of_cases(".T", 8)})});
  EXPECT_EQ(whole.submissions.at(0).verdict, Verdict::time_limit);
  EXPECT_EQ(whole.submissions.at(0).cases.size(), 4);
  EXPECT_FALSE(whole.submissions.at(0).score);
}

TEST(Merge, TheScoreCountsTheCasesOfAllShards) {
  std::vector shards{shard_of(1, 2, {share_of_cases("W..", 5)}),
                     shard_of(2, 2, {share_of_cases(".T", 5)})};
  for (ShardReport& shard : shards) shard.report.keep_going = true;
  EXPECT_EQ(merge_shards(shards).submissions.at(0).score, 60.0);
}

TEST(Merge, ASearchKeepsItsEarliestFindAndAddsUpItsRuns) {
  std::vector shards{shard_of(1, 2, {share_of_search(8, "late")}),
                     shard_of(2, 2, {share_of_search(3, "early")})};
  const SubmissionResult first = merge_shards(shards).submissions.at(0);
  ASSERT_EQ(first.counterexamples.size(), 1);
  EXPECT_EQ(first.counterexamples[0].input, "early");
  EXPECT_EQ(first.runs, 20);
  EXPECT_EQ(first.search->scenarios.at("maze"), 20);

  for (ShardReport& shard : shards) shard.report.keep_going = true;
  EXPECT_EQ(merge_shards(shards).submissions.at(0).counterexamples.size(), 2);
}

TEST(Merge, EverySandboxThatWasUsedIsNamed) {
  std::vector shards{shard_of(1, 2), shard_of(2, 2)};
  shards[1].report.sandbox = "none";
  EXPECT_EQ(merge_shards(shards).sandbox, "jail+none");
}

TEST(Merge, MissingAndRepeatedShardsAreNamed) {
  EXPECT_THAT(refusal_of({shard_of(2, 4), shard_of(3, 4)}),
              testing::HasSubstr("missing shards 1/4, 4/4"));
  EXPECT_THAT(refusal_of({shard_of(1, 2), shard_of(2, 2), shard_of(1, 2)}),
              testing::HasSubstr("repeats shard 1/2"));
}

TEST(Merge, AShardThatDoesNotBelongIsRefusedWithTheReason) {
  const std::vector<std::pair<void (*)(Report&), std::string>> rows{
      {[](Report& report) { report.problem = "vacuum"; }, "its problem is vacuum, not snake"},
      {[](Report& report) { report.command = "fuzz"; }, "its command is fuzz"},
      {[](Report& report) { report.seed = 7; }, "its seed is 7"},
      {[](Report& report) { report.shard->count = 3; }, "number of shards is 3"},
      {[](Report& report) { report.job = "other"; }, "limits or options differ"},
      {[](Report& report) { report.shard.reset(); }, "not a shard's report"},
      {[](Report& report) { report.interrupted = true; }, "Run shard 2/2 again"},
      {[](Report& report) { report.submissions.resize(2); }, "do not add up"},
  };
  for (const auto& [spoil, reason] : rows) {
    std::vector shards{shard_of(1, 2), shard_of(2, 2)};
    spoil(shards[1].report);
    EXPECT_THAT(refusal_of(shards), testing::HasSubstr(reason));
  }
}

}  // namespace
}  // namespace gauntlet
