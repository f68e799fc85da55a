#include "runner/search/saved.hpp"

#include <gmock/gmock.h>

#include "runner/process/files.hpp"
#include "runner/testing/fakes.hpp"

namespace gauntlet {
namespace {

TEST(SavedCases, NeverReplaceAFileWithOtherContent) {
  const TemporaryFolder folder;
  write_file(folder.path() / "a.ans", "mine\n");
  EXPECT_EQ(write_case(folder.path(), "a", "1\n5\n", "5\n").filename(), "a-2.in");
  EXPECT_EQ(write_case(folder.path(), "a", "1\n5\n", "5\n").filename(), "a-2.in");
  EXPECT_EQ(Content::of_file(folder.path() / "a.ans").text(), "mine\n");
  EXPECT_FALSE(std::filesystem::exists(folder.path() / "a.in"));
}

TEST(SavedCases, LoadSmallestFirstWithFreshAnswersAndPassOverIllegalOnes) {
  const TemporaryFolder folder;
  write_case(folder.path(), "a", "3\n1 2 3\n", "stale\n");
  write_case(folder.path(), "b", "1\r\n7\r\n", "7\n");
  write_case(folder.path(), "c", "1\n101\n", "101\n");
  std::vector<std::string> warnings;
  const std::vector<TestCase> saved = load_saved(folder.path(), fakes::sum_problem(), warnings);
  ASSERT_EQ(saved.size(), 2);
  EXPECT_EQ(saved[0].input.text(), "1\n7\n");
  EXPECT_EQ(saved[1].answer.text(), "6\n");
  EXPECT_THAT(warnings, testing::ElementsAre(testing::HasSubstr("c.in")));
}

TEST(SavedCases, AreNumberedSoThatTheirNamesSort) {
  EXPECT_EQ(numbered_stem(6, 120, "maze"), "007-maze");
  EXPECT_EQ(numbered_stem(6, 1000, "maze"), "0007-maze");
}

}  // namespace
}  // namespace gauntlet
