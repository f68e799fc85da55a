#include <gmock/gmock.h>

#include "runner/load/case_content.hpp"
#include "runner/load/folder.hpp"
#include "runner/load/problem_files.hpp"

namespace gauntlet {
namespace {

using namespace std::chrono_literals;

TEST(TimeRule, RoundsUpToAWholeStepAndNeverToNone) {
  EXPECT_EQ(TimeRule{}.limit_for(0us), 1s);
  EXPECT_EQ(TimeRule{}.limit_for(400ms), 2s);
  EXPECT_EQ(TimeRule{}.limit_for(401ms), 3s);
  EXPECT_EQ((TimeRule{.multiplier = 2, .resolution = 500ms}.limit_for(600ms)), 1500ms);
}

TEST(Glob, MatchesAFolderAboveButNoStarCrossesASlash) {
  EXPECT_TRUE(matches_glob("secret/*-easy", "secret/1-easy/7"));
  EXPECT_TRUE(matches_glob("accepted/{a, b}.{c,py}", "accepted/b.c"));
  EXPECT_FALSE(matches_glob("*.py", "accepted/a.py"));
  EXPECT_FALSE(matches_glob("secret/1", "secret/10"));
}

TEST(PlainEncoding, MendsALineEndThatStraddlesTwoPiecesAndKeepsALoneReturn) {
  const TemporaryFolder folder;
  const std::string line(kibibytes(512).count - 1, 'x');
  write_file(folder.path() / "1.in", line + "\r\na\rb\r");
  EXPECT_TRUE(with_plain_encoding(folder.path() / "1.in").text() == line + "\na\rb\r");
}

TEST(EmbeddedPackage, IsUnpackedOnlyForAsLongAsItsProblemLasts) {
  static constexpr EmbeddedFile files[] = {{"a/problem.yaml", "name: Title\nlimits: {memory: 64}"},
                                           {"a/gauntlet.yaml", "time_limit: 3"},
                                           {"a/data/secret/1.in", "2\n"},
                                           {"a/data/secret/1.ans", "4\n"},
                                           {"ab/data/secret/2.in", "another problem's"}};
  std::filesystem::path folder;
  {
    const Problem problem = embedded_package(files, "a");
    EXPECT_EQ(problem.title, "Title");
    EXPECT_EQ(problem.limits.time, 3s);
    EXPECT_EQ(problem.limits.memory, mebibytes(64));
    ASSERT_EQ(problem.load_cases().size(), 1U);
    EXPECT_EQ(problem.load_cases()[0].answer.text(), "4\n");
    folder = problem.folder();
    EXPECT_EQ(files_below(folder.parent_path()).size(), 4U);
  }
  EXPECT_FALSE(exists(folder));
}

}  // namespace
}  // namespace gauntlet
