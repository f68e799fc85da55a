#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <rapidcheck/detail/TestListenerAdapter.h>

#include "checker/snake/checker.hpp"
#include "generator/property/robots.hpp"
#include "generator/property/snake.hpp"
#include "generator/property/vacuum.hpp"

namespace gauntlet {
namespace {

/// The counterexample as RapidCheck prints it, or nothing.
template <typename Property>
std::string counterexample_to(Property property) {
  rc::detail::TestListenerAdapter silence;
  const rc::detail::TestResult result = rc::detail::checkTestable(
      property, rc::detail::TestMetadata{}, rc::detail::TestParams{.seed = 1}, silence);
  rc::detail::FailureResult failure;
  return result.match(failure) ? failure.counterExample.at(0).second : "";
}

TEST(Arbitrary, AFailureShrinksThroughLegalInputsAndPrintsAsAFile) {
  const Checker checker = snake::checker();
  const std::string found = counterexample_to([&](const snake::Input& input) {
    EXPECT_FALSE(checker.validate(to_text(input)).violation);
    return input.turns.back().second < 5000;
  });
  EXPECT_THAT(found, testing::HasSubstr("\n2\n0\n1\n5000 L\nexpected: 2\n"));
}

TEST(Arbitrary, ALargeFailureShrinksToItsEdge) {
  const std::string found =
      counterexample_to([](const robots::Input& input) { return input.robots.size() < 60; });
  EXPECT_THAT(found, testing::HasSubstr("\n60 1\n"));
}

TEST(Arbitrary, AScenarioNarrowsTheInputs) {
  EXPECT_EQ(counterexample_to([] { return solve(*vacuum::inputs("immediate-stop")) == 1; }), "");
  EXPECT_NE(counterexample_to([] { return solve(*vacuum::inputs()) == 1; }), "");
}

TEST(Arbitrary, AnUnknownScenarioIsRefusedWithTheChoices) {
  EXPECT_THAT([] { snake::inputs("tail"); },
              testing::ThrowsMessage<std::invalid_argument>(testing::HasSubstr("tail-chase")));
}

}  // namespace
}  // namespace gauntlet
