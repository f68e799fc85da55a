#include "generator/steer/test_set.hpp"

#include <stdexcept>

#include <gtest/gtest.h>

namespace gauntlet {
namespace {

TEST(ChooseTestSet, KeepsTheRecordAndTheOnlyInputOfAScenario) {
  int drawn = 0;
  const std::vector<GeneratedInput> cases = choose_test_set(
      [&] {
        ProfiledInput next{{std::string(++drawn, 'x'), drawn == 400 ? "rare" : "usual"}};
        next.profile.measure("length", drawn);
        return next;
      },
      500);
  ASSERT_EQ(cases.size(), 120);
  EXPECT_EQ(cases.front().text.size(), 1);
  EXPECT_EQ(cases.back().text.size(), 500);
  EXPECT_EQ(std::ranges::count(cases, "rare", &GeneratedInput::scenario), 1);
}

TEST(ChooseTestSet, RefusesToDropAnEventForLackOfRoom) {
  int drawn = 0;
  const auto each_unique = [&] {
    ProfiledInput next{{std::to_string(++drawn), "usual"}};
    next.profile.note("event", drawn);
    return next;
  };
  EXPECT_THROW(choose_test_set(each_unique, 121), std::logic_error);
}

}  // namespace
}  // namespace gauntlet
