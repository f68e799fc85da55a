#include "reference/vacuum/vacuum.hpp"

#include <set>

#include <gmock/gmock.h>

#include "reference/testing.hpp"

namespace gauntlet::vacuum {
namespace {

/// Has no heading and no position: the robot stays at the origin, facing up, and the room moves.
int answer_by_moving_the_room(const std::string& text) {
  struct Spot {
    int x = 0;
    int y = 0;
    bool dirty = true;
  };
  std::istringstream in(text);
  int rows = 0;
  int columns = 0;
  int row = 0;
  int column = 0;
  int heading = 0;
  in >> rows >> columns >> row >> column >> heading;
  std::vector<Spot> floor;
  for (int at = 0, wall = 0; in >> wall; ++at) {
    if (wall == 0) floor.push_back({at % columns - column, row - at / columns});
  }
  const auto spot_at = [&](int x, int y) -> Spot* {
    for (Spot& spot : floor) {
      if (spot.x == x && spot.y == y) return &spot;
    }
    return nullptr;
  };
  const auto dirty = [&](int x, int y) { return spot_at(x, y) && spot_at(x, y)->dirty; };
  const auto spin_clockwise = [&] {
    for (Spot& spot : floor) spot = {spot.y, -spot.x, spot.dirty};
  };

  for (int spins = 3 * heading; spins > 0; --spins) spin_clockwise();
  int cleaned = 0;
  while (Spot* here = spot_at(0, 0)) {
    cleaned += std::exchange(here->dirty, false) ? 1 : 0;
    int slide = 1;
    if (dirty(0, 1) || dirty(1, 0) || dirty(0, -1) || dirty(-1, 0)) {
      spin_clockwise();
      slide = dirty(0, 1) ? -1 : 0;
    }
    for (Spot& spot : floor) spot.y += slide;
  }
  return cleaned;
}

Input any_input() {
  const int rows = any_in(3, 10);
  const int columns = any_in(3, 10);
  const int walls_in_ten = any_in(0, 4);
  Input input{Grid<Square>(rows, columns), Cell{any_in(1, rows - 2), any_in(1, columns - 2)},
              all_headings[any_in(0, 3)]};
  input.room.for_each_cell([&](Cell cell) {
    if (input.room.on_border(cell) || (cell != input.start && any_in(0, 9) < walls_in_ten)) {
      input.room[cell] = Square::wall;
    }
  });
  return input;
}

TEST(Vacuum, GivesTheAnswersOfTheSamples) {
  EXPECT_EQ(reference().solve(unfolded("3 3/1 1 0/1 1 1/1 0 1/1 1 1")), "1\n");
  std::string room = "11 10\n7 4 0\n";
  for (const char cell : unfolded("1111111111/1000000001/1000111101/1001100001/1011000001/"
                                  "1000000001/1000000101/1000001101/1000001101/1000000001/"
                                  "1111111111")) {
    room += {cell, ' '};
  }
  EXPECT_EQ(reference().solve(room), "57\n");
}

TEST(Vacuum, CleansAllOfAnEmptyRoomFromItsCorner) {
  Input input{Grid<Square>(32, 34), Cell{1, 1}};
  input.room.for_each_cell([&](Cell cell) {
    if (input.room.on_border(cell)) input.room[cell] = Square::wall;
  });
  EXPECT_EQ(solve(input), 960);
}

TEST(Vacuum, AgreesWithASolverThatMovesTheRoom) {
  int cleaned_after_backing = 0;
  EXPECT_TRUE(holds_on(1000, [&] {
    const Input input = any_input();
    RC_ASSERT(solve(input) == answer_by_moving_the_room(to_text(input)));
    const std::vector<Event> moves = events(input);
    const auto resumes = [](const Event& one, const Event& next) {
      return one.kind == Event::Kind::backed && next.kind == Event::Kind::advanced;
    };
    cleaned_after_backing += std::adjacent_find(moves.begin(), moves.end(), resumes) != moves.end();
  }));
  EXPECT_GT(cleaned_after_backing, 100);
}

TEST(Vacuum, AnInputSurvivesPrintingAndItsLastBoardShowsTheAnswer) {
  EXPECT_TRUE(holds_on(200, [] {
    const Input input = any_input();
    RC_ASSERT(parse(to_text(input)) == input);
    const Trace drawn = trace(input);
    const std::string last = picture(drawn, drawn.frames.size());
    const auto clean_beside_robot = std::count(last.begin(), last.end(), '-');
    RC_ASSERT(clean_beside_robot + 1 == solve(input));
    RC_ASSERT(drawn.answer == std::to_string(solve(input)));
  }));
}

TEST(Vacuum, TheTraceShowsItBackOverTheStartAndStopAtAWall) {
  const Trace drawn = trace(parse(unfolded("3 5/1 2 0/1 1 1 1 1/1 0 0 0 1/1 1 1 1 1")));
  std::vector<std::string> middle_rows = pictures(drawn);
  for (std::string& board : middle_rows) board = board.substr(6, 5);
  EXPECT_THAT(middle_rows,
              testing::ElementsAre("#.^.#", "#<-.#", "#-<.#", "#-->#", "#->-#", "#>--#", "#>--#"));
  EXPECT_EQ(drawn.frames.back().caption,
            "move 6: finds no dirt, cannot back up to (1, 0), and stops");
}

}  // namespace
}  // namespace gauntlet::vacuum
