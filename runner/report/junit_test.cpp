#include "runner/report/junit.hpp"

#include <gmock/gmock.h>

namespace gauntlet {
namespace {

using testing::HasSubstr;

std::string junit_for(std::vector<SubmissionResult> results) {
  return to_junit({.command = "fuzz", .problem = "snake", .submissions = std::move(results)});
}

TEST(Junit, AResultWithoutCasesStillHasATest) {
  EXPECT_THAT(junit_for({{.name = "a"}}), HasSubstr(R"(name="fuzz" time="0.000"/>)"));
  EXPECT_THAT(junit_for({{.verdict = Verdict::compile_error}}), HasSubstr(R"(<failure type="CE")"));
}

TEST(Junit, AJudgeErrorIsAnErrorAndAnInterruptIsASkip) {
  EXPECT_THAT(junit_for({{.verdict = Verdict::judge_error}}), HasSubstr(R"(<error type="JE")"));
  EXPECT_THAT(junit_for({{.finished = false}}),
              HasSubstr(R"(tests="1" failures="0" errors="0" skipped="1")"));
}

TEST(Junit, NamesThatDifferOnlyInADotStayDistinct) {
  const std::string xml = junit_for({{.name = "a.c"}, {.name = "a_c"}});
  EXPECT_THAT(xml, HasSubstr(R"(classname="snake.a_c")"));
  EXPECT_THAT(xml, HasSubstr(R"(classname="snake.a_c_")"));
}

}  // namespace
}  // namespace gauntlet
