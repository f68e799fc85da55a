#include "runner/report/layout.hpp"

#include <gmock/gmock.h>

namespace gauntlet {
namespace {

TEST(Layout, ColumnsLineUpPastHangulAndColour) {
  const std::string red = inked("WA", Ink::bad, true);
  EXPECT_EQ(aligned({{"김철수", red, "5"}, {"lee", "TLE", "120"}}, "<<>"),
            "김철수  " + red + "     5\nlee     TLE  120\n");
}

TEST(Layout, AShortAnswerStandsBesideItsLabelAndALongOneBelow) {
  EXPECT_EQ(labelled("got", "2\n"), "got       2\n");
  EXPECT_EQ(labelled("got", ""), "got       (nothing)\n");
  EXPECT_EQ(labelled("got", "1\n2\n"), "got\n    1\n    2\n");
}

TEST(Layout, AProgramsOutputCannotDriveTheTerminal) {
  using testing::HasSubstr;
  EXPECT_THAT(labelled("got", "\x1b[2J"), testing::Not(HasSubstr("\x1b")));
  EXPECT_THAT(indented("a\rb\n\x1b]0;title\a\n"),
              testing::Not(testing::ContainsRegex("[\r\x1b\a]")));
}

TEST(Layout, ALongTextIsCutAndSaysByHowMuch) {
  EXPECT_THAT(indented(std::string(1030, '\n')), testing::EndsWith("... and 1,000 more lines\n"));
}

}  // namespace
}  // namespace gauntlet
