#include "generator/cover.hpp"

#include <string_view>

#include <gmock/gmock.h>

namespace gauntlet {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

/// `marks` has an x for each submission broken.
CoverCandidate breaking(std::string_view marks, std::size_t bytes = 10) {
  CoverCandidate candidate{bytes, {}};
  for (const char mark : marks) candidate.breaks.push_back(mark == 'x');
  return candidate;
}

TEST(Cover, OneInputThatBreaksAllIsEnough) {
  EXPECT_THAT(choose_cover({breaking("x.."), breaking("xxx", 900), breaking(".xx")}),
              ElementsAre(1));
}

TEST(Cover, TheShorterOfTwoEqualInputsIsChosen) {
  EXPECT_THAT(choose_cover({breaking("xx", 30), breaking("xx", 20)}), ElementsAre(1));
}

TEST(Cover, AnInputThatLaterChoicesMakeNeedlessIsDropped) {
  EXPECT_THAT(choose_cover({breaking(".xxxx."), breaking("xxx...", 30), breaking("...xxx", 20)}),
              ElementsAre(2, 1));
}

TEST(Cover, SurvivorsAddNothing) {
  EXPECT_THAT(choose_cover({breaking(".."), breaking("x.")}), ElementsAre(1));
  EXPECT_THAT(choose_cover({breaking("..")}), IsEmpty());
  EXPECT_THAT(choose_cover({}), IsEmpty());
}

}  // namespace
}  // namespace gauntlet
