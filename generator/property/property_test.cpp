#include "generator/property/property.hpp"

#include <stdexcept>

#include <gtest/gtest.h>

namespace gauntlet {
namespace {

/// Explores 10, 20, 30 and so on, and shrinks by counting down.
Generator tens() {
  Generator generator;
  generator.explore = [](std::uint64_t, std::string_view) -> InputStream {
    return [last = 0]() mutable { return GeneratedInput{std::to_string(last += 10), "tens"}; };
  };
  generator.shrink = [](std::string_view input, const StillFails& fails,
                        const ShrinkBudget& budget) {
    Shrunk best{std::string(input)};
    while (!best.locally_minimal && best.runs < budget.runs) {
      const std::string less = std::to_string(std::stoi(best.input) - 1);
      ++best.runs;
      best.locally_minimal = !fails(less);
      if (!best.locally_minimal) best.input = less;
    }
    return best;
  };
  return generator;
}

bool below_25(const std::string& input) { return std::stoi(input) < 25; }

TEST(CheckProperty, APropertyThatHoldsIsAskedOnceARun) {
  int calls = 0;
  const auto outcome =
      check_property(tens(), [&](const std::string&) { return ++calls > 0; }, {.runs = 10'007});
  EXPECT_FALSE(outcome.found);
  EXPECT_EQ(outcome.runs, 10'007);
  EXPECT_EQ(calls, 10'007);
}

TEST(CheckProperty, AFalsifyingInputIsShrunkWithoutSpareRunsOrOutput) {
  int calls = 0;
  const Holds counted = [&](const std::string& input) { return ++calls > 0 && below_25(input); };
  testing::internal::CaptureStderr();
  const auto outcome = check_property(tens(), counted, {});
  EXPECT_EQ(testing::internal::GetCapturedStderr(), "");
  ASSERT_TRUE(outcome.found);
  EXPECT_EQ(outcome.found->text, "30");
  EXPECT_EQ(outcome.shrunk.input, "25");
  EXPECT_EQ(outcome.runs, 3);
  EXPECT_EQ(calls, 3 + 6);
}

TEST(CheckProperty, ShrinkingKeepsToItsBudget) {
  EXPECT_EQ(check_property(tens(), below_25, {.shrink_runs = 2}).shrunk.input, "28");
}

TEST(CheckProperty, WithoutAShrinkerTheInputIsReportedAsFound) {
  Generator generator = tens();
  generator.shrink = nullptr;
  EXPECT_EQ(check_property(generator, below_25, {}).shrunk.input, "30");
}

TEST(CheckProperty, AnExceptionComesOutOfTheSearchAndOfTheShrinker) {
  for (const std::string fatal : {"20", "28"}) {
    const Holds holds = [&](const std::string& input) {
      if (input == fatal) throw std::domain_error(input);
      return below_25(input);
    };
    EXPECT_THROW(check_property(tens(), holds, {}), std::domain_error);
  }
}

}  // namespace
}  // namespace gauntlet
