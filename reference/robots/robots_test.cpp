#include "reference/robots/robots.hpp"

#include <complex>
#include <map>
#include <set>

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "reference/testing.hpp"

namespace gauntlet::robots {
namespace {

/// Has no board and takes no steps: it measures how far ahead the nearest obstacle is.
std::string answer_by_distances(const std::string& text) {
  using Point = std::complex<double>;
  const std::map<char, Point> units{{'E', {1, 0}}, {'N', {0, 1}}, {'W', {-1, 0}}, {'S', {0, -1}}};
  std::istringstream in(text);
  double width = 0;
  double height = 0;
  int count = 0;
  int commands = 0;
  char letter = 0;
  in >> width >> height >> count >> commands;
  std::map<int, Point> place;
  std::map<int, Point> facing;
  for (int robot = 1, x = 0, y = 0; robot <= count && in >> x >> y >> letter; ++robot) {
    place[robot] = Point(x, y);
    facing[robot] = units.at(letter);
  }
  for (int robot = 0, times = 0; in >> robot >> letter >> times;) {
    if (letter != 'F') {
      while (times-- > 0) facing[robot] *= Point(0, letter == 'L' ? 1 : -1);
      continue;
    }
    const auto seen = [&](Point other) { return (other - place[robot]) * conj(facing[robot]); };
    double nearest = std::max(seen({0, 0}).real(), seen({width + 1, height + 1}).real());
    std::string obstacle = "the wall";
    for (const auto& [other, point] : place) {
      if (seen(point).imag() != 0 || seen(point).real() <= 0 || seen(point).real() > nearest) {
        continue;
      }
      nearest = seen(point).real();
      obstacle = fmt::format("robot {}", other);
    }
    if (nearest <= times) return fmt::format("Robot {} crashes into {}", robot, obstacle);
    place[robot] += facing[robot] * static_cast<double>(times);
  }
  return "OK";
}

Input any_input() {
  const int longest_side = any_in(0, 3) == 0 ? 100 : 6;
  Input input{any_in(1, longest_side), any_in(1, longest_side)};
  std::set<std::pair<int, int>> taken;
  for (int left = any_in(1, 8); left > 0; --left) {
    const Robot robot{any_in(1, input.width), any_in(1, input.height), all_headings[any_in(0, 3)]};
    if (taken.emplace(robot.x, robot.y).second) input.robots.push_back(robot);
  }
  for (int left = any_in(1, 12); left > 0; --left) {
    const auto action = static_cast<Action>(any_in(0, 2));
    input.commands.push_back({any_in(1, static_cast<int>(taken.size())), action,
                              any_in(1, action == Action::forward ? longest_side / 3 : 100)});
  }
  return input;
}

TEST(Robots, GivesTheAnswersOfTheSamples) {
  const auto answer = [](const char* text) { return reference().solve(unfolded(text)); };
  EXPECT_EQ(answer("5 4/2 2/1 1 E/5 4 W/1 F 7/2 F 7"), "Robot 1 crashes into the wall\n");
  EXPECT_EQ(answer("5 4/2 4/1 1 E/5 4 W/1 F 3/2 F 1/1 L 1/1 F 3"),
            "Robot 1 crashes into robot 2\n");
  EXPECT_EQ(answer("5 4/2 2/1 1 E/5 4 W/1 L 96/1 F 2"), "OK\n");
  EXPECT_EQ(answer("5 4/2 3/1 1 E/5 4 W/1 F 4/1 L 1/1 F 20"), "Robot 1 crashes into robot 2\n");
}

TEST(Robots, AgreesWithASolverThatMeasuresDistances) {
  std::map<char, int> endings;
  EXPECT_TRUE(holds_on(2000, [&] {
    const Input input = any_input();
    const std::string answer = answer_by_distances(to_text(input));
    ++endings[answer.ends_with("wall") ? 'w' : answer.front()];
    RC_ASSERT(solve(input) == answer);
  }));
  for (const char ending : {'w', 'R', 'O'}) EXPECT_GT(endings[ending], 100) << ending;
}

TEST(Robots, AnInputSurvivesPrintingAndItsTraceEndsInItsAnswer) {
  EXPECT_TRUE(holds_on(200, [] {
    const Input input = any_input();
    RC_ASSERT(parse(to_text(input)) == input);
    const Trace drawn = trace(input);
    RC_ASSERT(drawn.answer == solve(input));
    RC_ASSERT(drawn.frames.back().crash.has_value() == (drawn.answer != "OK"));
  }));
}

TEST(Robots, TheTraceHasNorthAtTheTopAndStopsAtTheFirstCrash) {
  const Trace drawn = trace(parse(unfolded("2 3/2 4/1 1 E/2 3 W/1 F 1/1 L 5/1 F 9/2 F 9")));
  EXPECT_THAT(pictures(drawn),
              testing::ElementsAre(".</../>.", ".</../.>", ".</../.^", ".</.^/..", ".</.^/.."));
  EXPECT_EQ(drawn.frames.back().caption,
            "command 3 (1 F 9): robot 1 crashes into robot 2 at (2, 3)");
  EXPECT_EQ(drawn.frames.back().crash, (Cell{0, 1}));
}

}  // namespace
}  // namespace gauntlet::robots
