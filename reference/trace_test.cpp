#include "reference/trace.hpp"

#include <gtest/gtest.h>

#include "reference/sketch.hpp"

namespace gauntlet {
namespace {

/// One row of four cells, in which each frame marks one more.
Trace marking(const std::vector<int>& columns, const std::string& answer = "1") {
  Sketch sketch({.rows = 1, .columns = 4});
  for (const int column : columns) {
    sketch.begin_frame("", false);
    sketch.draw({0, column}, {Tile::visited});
  }
  return std::move(sketch).finish(answer);
}

TEST(Trace, ABoardHoldsEveryChangeUpToItsFrame) {
  const Look marked{Tile::visited};
  EXPECT_EQ(board_at(marking({0, 2, 3}), 1), (std::vector<Look>{marked, {}, marked, {}}));
  EXPECT_EQ(board_at(marking({0, 2, 3}), 99), (std::vector<Look>{marked, {}, marked, marked}));
}

TEST(Trace, ASketchKeepsOnlyChangesThatShowOnTheBoard) {
  const Trace trace = marking({1, 1, 4});
  EXPECT_EQ(trace.frames[0].changes.size(), 1);
  EXPECT_TRUE(trace.frames[1].changes.empty());
  EXPECT_TRUE(trace.frames[2].changes.empty());
}

TEST(Trace, EqualRunsNeverPart) {
  EXPECT_EQ(parting_frame(marking({0, 1}), marking({0, 1})), std::nullopt);
}

TEST(Trace, RunsPartAtTheFirstBoardThatDiffers) {
  EXPECT_EQ(parting_frame(marking({0, 1, 2}), marking({0, 2, 1})), 1);
}

TEST(Trace, ARunThatStopsSoonerPartsJustPastItsEnd) {
  EXPECT_EQ(parting_frame(marking({0, 1, 2}), marking({0, 1})), 2);
}

TEST(Trace, RunsThatDifferOnlyInTheirAnswersPartAtTheLastFrame) {
  EXPECT_EQ(parting_frame(marking({0, 1, 2}, "3"), marking({0, 1, 2}, "2")), 2);
}

}  // namespace
}  // namespace gauntlet
