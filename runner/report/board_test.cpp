#include "runner/report/board.hpp"

#include <sstream>

#include <gmock/gmock.h>

#include "runner/report/story.hpp"

namespace gauntlet {
namespace {

/// An actor that walks east along the lower of two rows, and off the board.
Trace walk_east(int columns) {
  Trace trace{.rows = 2, .columns = columns, .row_axis = {2, -1}, .column_axis = {1, 1}};
  trace.frames.push_back(
      {{{{1, 0}, {Tile::actor, Heading::east}}, {{0, 1}, {Tile::wall}}}, "start"});
  for (int column = 1; column < columns; ++column) {
    trace.frames.push_back(
        {{{{1, column - 1}, {Tile::visited}}, {{1, column}, {Tile::actor, Heading::east}}}, "on"});
  }
  trace.frames.push_back({.caption = "off", .crash = Cell{1, columns}});
  return trace;
}

Playback stopping_early(int columns, std::size_t frames) {
  Playback playback{walk_east(columns), walk_east(columns)};
  playback.mistaken->frames.resize(frames);
  return playback;
}

TEST(Board, AFrameHasItsAxesFenceAndCaption) {
  EXPECT_EQ(draw_frame(walk_east(3), 1, {}),
            "    1 2 3\n"
            "  +-------+\n"
            "2 | . # . |\n"
            "1 | + > . |\n"
            "  +-------+\n"
            "on\n");
}

TEST(Board, ACrashOffTheBoardIsMarkedOnTheFence) {
  EXPECT_THAT(draw_frame(walk_east(3), 99, {}), testing::HasSubstr("1 | + + > X\n"));
}

TEST(Board, AWideBoardIsCroppedAroundTheActor) {
  for (std::size_t frame = 0; frame < 100; ++frame) {
    const std::string drawing = draw_frame(walk_east(100), frame, {.width = 40});
    EXPECT_THAT(drawing, testing::HasSubstr(">"));
    std::istringstream lines(drawing);
    for (std::string line; std::getline(lines, line);) EXPECT_LE(line.size(), 40) << line;
  }
}

TEST(Board, ColourCodesAppearOnlyWhenAskedFor) {
  EXPECT_EQ(draw_outcome(stopping_early(3, 2), {}).find('\x1b'), std::string::npos);
  EXPECT_NE(draw_outcome(stopping_early(3, 2), {.colour = true}).find('\x1b'), std::string::npos);
}

TEST(Board, AnOutcomeShowsWhereTheRunsPartAndThenTheEnd) {
  const std::string outcome = draw_outcome(stopping_early(5, 3), {});
  EXPECT_THAT(outcome, testing::StartsWith("The two runs part at step 3:\nBy the rules"));
  EXPECT_THAT(outcome, testing::HasSubstr("The final board:"));
}

TEST(Board, ASummaryKeepsTheStartThePartingTheEndsAndSomeNotableFrames) {
  Playback playback = stopping_early(100, 50);
  for (const int frame : {10, 20, 30}) playback.right.frames[frame].notable = true;
  EXPECT_THAT(summary_frames(playback, 7), testing::ElementsAre(0, 20, 48, 49, 50, 99, 100));
}

}  // namespace
}  // namespace gauntlet
