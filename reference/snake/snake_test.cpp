#include "reference/snake/snake.hpp"

#include <map>
#include <set>

#include <gmock/gmock.h>

#include "reference/testing.hpp"

namespace gauntlet::snake {
namespace {

/// Has no body and no board: it lays out the head's whole path, then looks for the first place on
/// it that is outside, or that repeats within the snake's length.
int answer_by_path(const std::string& text) {
  using Place = std::pair<int, int>;
  std::istringstream in(text);
  int size = 0;
  int count = 0;
  in >> size >> count;
  std::set<Place> apples;
  for (Place apple; count-- > 0 && in >> apple.first >> apple.second;) apples.insert(apple);

  std::vector<Place> path{{1, 1}};
  Place step{0, 1};
  const auto extend_to = [&](int second) {
    while (std::ssize(path) <= second) {
      path.emplace_back(path.back().first + step.first, path.back().second + step.second);
    }
  };
  in >> count;
  char side = 0;
  for (int second = 0; in >> second >> side;) {
    extend_to(second);
    step = side == 'D' ? Place{step.second, -step.first} : Place{-step.second, step.first};
  }
  extend_to(static_cast<int>(path.size()) + size);

  for (int second = 1;; ++second) {
    const auto now = path.begin() + second;
    const auto eaten = std::count_if(apples.begin(), apples.end(), [&](const Place& apple) {
      return std::find(path.begin(), now, apple) != now;
    });
    const auto [low, high] = std::minmax(now->first, now->second);
    if (low < 1 || high > size || std::find(now - eaten - 1, now, *now) != now) return second;
  }
}

/// Turns come often and mostly one way, or hardly any game would get as far as a bite.
Input any_input() {
  Input input{any_in(2, 6)};
  const int apples_in_ten = any_in(0, 10);
  Grid<char>(input.size, input.size).for_each_cell([&](Cell cell) {
    if (cell != start_cell && any_in(0, 9) < apples_in_ten) input.apples.push_back(apple_at(cell));
  });
  const int longest_leg = any_in(1, input.size - 1);
  int second = 0;
  for (int left = any_in(1, 15); left > 0; --left) {
    second += any_in(0, 2) == 0 ? any_in(1, longest_leg) : longest_leg;
    input.turns.push_back({second, any_in(0, 7) == 0 ? Side::left : Side::right});
  }
  return input;
}

TEST(Snake, GivesTheAnswersOfTheSamples) {
  const auto answer = [](const char* text) { return reference().solve(unfolded(text)); };
  EXPECT_EQ(answer("6/3/3 4/2 5/5 3/3/3 D/15 L/17 D"), "9\n");
  EXPECT_EQ(answer("10/4/1 2/1 3/1 4/1 5/4/8 D/10 D/11 D/13 L"), "21\n");
  EXPECT_EQ(answer("10/5/1 5/1 3/1 2/1 6/1 7/4/8 D/10 D/11 D/13 L"), "13\n");
}

TEST(Snake, TheLongestGameLastsTenThousandSeconds) {
  Input laps{100};
  for (int turn = 1; turn <= 100; ++turn) laps.turns.push_back({99 * turn, Side::right});
  EXPECT_EQ(solve(laps), 10000);
}

TEST(Snake, AgreesWithASolverThatLaysOutThePath) {
  std::map<Event::Kind, int> endings;
  EXPECT_TRUE(holds_on(2000, [&] {
    const Input input = any_input();
    RC_ASSERT(solve(input) == answer_by_path(to_text(input)));
    ++endings[events(input).back().kind];
  }));
  EXPECT_GT(endings[Event::Kind::hit_wall], 100);
  EXPECT_GT(endings[Event::Kind::hit_body], 100);
}

TEST(Snake, AnInputSurvivesPrintingAndItsTraceHasAFrameForEachSecond) {
  EXPECT_TRUE(holds_on(200, [] {
    const Input input = any_input();
    RC_ASSERT(parse(to_text(input)) == input);
    const Trace drawn = trace(input);
    RC_ASSERT(std::ssize(drawn.frames) == solve(input) + 1);
    RC_ASSERT(drawn.answer == std::to_string(solve(input)));
  }));
}

TEST(Snake, TheTraceShowsItGrowAndHitTheTailThatWasAboutToMove) {
  const Trace drawn = trace(parse(unfolded("2/3/1 2/2 2/2 1/3/1 D/2 D/3 D")));
  EXPECT_THAT(pictures(drawn), testing::ElementsAre(">*/**", "ov/**", "oo/*<", "oo/^o", "oo/^o"));
  EXPECT_EQ(drawn.frames.back().caption, "second 4: hits its own tail at (1, 1)");
  EXPECT_EQ(drawn.frames.back().crash, start_cell);
}

TEST(Snake, TheTailLeavesItsCellWhenThereIsNoApple) {
  const Trace drawn = trace(parse(unfolded("2/1/1 2/1/1 D")));
  EXPECT_THAT(pictures(drawn), testing::ElementsAre(">*/..", "ov/..", ".o/.v", ".o/.v"));
  EXPECT_EQ(drawn.frames.back().crash, (Cell{2, 1}));
}

}  // namespace
}  // namespace gauntlet::snake
