#include "runner/search/saved.hpp"

#include <array>
#include <thread>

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

TEST(SavedCases, LoadSmallestFirstAndPassOverIllegalOnes) {
  const TemporaryFolder folder;
  write_case(folder.path(), "a", "3\n1 2 3\n", "stale\n");
  write_case(folder.path(), "b", "1\r\n7\r\n", "7\n");
  write_case(folder.path(), "c", "1\n101\n", "101\n");
  std::vector<std::string> warnings;
  const std::vector<TestCase> saved = load_saved(folder.path(), fakes::sum_problem(), warnings);
  ASSERT_EQ(saved.size(), 2);
  EXPECT_EQ(saved[0].input.text(), "1\n7\n");
  EXPECT_EQ(saved[1].input.text(), "3\n1 2 3\n");
  EXPECT_THAT(warnings, testing::ElementsAre(testing::HasSubstr("c.in")));
}

Problem marked(const std::vector<std::string>& marks) {
  Problem problem = fakes::sum_problem();
  problem.identity = [marks] { return marks; };
  return problem;
}

TEST(SavedCases, FollowTheirProblemWhenItIsMovedOrEditedAndNoOther) {
  const TemporaryFolder folder;
  Counterexample found{.input = "1\n5\n", .expected = "5\n"};
  save_counterexample(folder.path(), marked({"here", "text"}), found);
  write_case(folder.path(), "3fa2c1d9", "1\n6\n", "6\n");  // As version 1 named them.
  std::vector<std::string> warnings;
  EXPECT_EQ(load_saved(folder.path(), marked({"there", "text"}), warnings).size(), 2);
  EXPECT_EQ(load_saved(folder.path(), marked({"here", "edited"}), warnings).size(), 2);
  EXPECT_THAT(warnings, testing::IsEmpty());
  EXPECT_EQ(load_saved(folder.path(), marked({"there", "other"}), warnings).size(), 1);
  EXPECT_THAT(warnings, testing::ElementsAre(testing::HasSubstr("another problem")));
}

TEST(SavedCases, InAFolderThatCannotBeReadAreAnError) {
  const TemporaryFolder folder;
  std::filesystem::create_symlink("loop", folder.path() / "loop");
  std::vector<std::string> warnings;
  EXPECT_THROW(load_saved(folder.path() / "loop", fakes::sum_problem(), warnings), UsageError);
  EXPECT_THAT(load_saved(folder.path() / "none", fakes::sum_problem(), warnings),
              testing::IsEmpty());
}

TEST(SavedCases, OfManyWritersAtOnceAllKeepTheirOwnAnswers) {
  const TemporaryFolder folder;
  std::array<std::filesystem::path, 8> paths;
  {
    std::vector<std::jthread> writers;
    writers.reserve(paths.size());
    for (std::size_t at = 0; at < paths.size(); ++at) {
      writers.emplace_back([&, at] {
        paths[at] = write_case(folder.path(), "a", std::to_string(at), std::to_string(at));
      });
    }
  }
  for (std::size_t at = 0; at < paths.size(); ++at) {
    EXPECT_EQ(Content::of_file(paths[at]).text(), std::to_string(at));
    EXPECT_EQ(Content::of_file(paths[at].replace_extension(".ans")).text(), std::to_string(at));
  }
}

TEST(SavedCases, AreNumberedSoThatTheirNamesSort) {
  EXPECT_EQ(numbered_stem(6, 120, "maze"), "007-maze");
  EXPECT_EQ(numbered_stem(6, 1000, "maze"), "0007-maze");
}

}  // namespace
}  // namespace gauntlet
