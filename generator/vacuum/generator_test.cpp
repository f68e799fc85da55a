#include "generator/vacuum/generator.hpp"

#include "checker/vacuum/checker.hpp"
#include "generator/steer/testing.hpp"
#include "generator/vacuum/cuts.hpp"
#include "reference/vacuum/vacuum.hpp"

namespace gauntlet::vacuum {
namespace {

using namespace steering_test;
using Kind = Event::Kind;

const Subject& subject() {
  static const Subject vacuum{generator(), checker(), reference().solve};
  return vacuum;
}

bool is_floor(const Input& input, Cell cell) {
  return input.room.contains(cell) && input.room[cell] == Square::dirty;
}

int floor_of(const Input& input) {
  int floor = 0;
  input.room.for_each_cell([&](Cell cell) { floor += is_floor(input, cell) ? 1 : 0; });
  return floor;
}

int reachable_floor(const Input& input) {
  Input unseen = input;
  const std::function<int(Cell)> flood = [&](Cell cell) {
    if (!is_floor(unseen, cell)) return 0;
    unseen.room[cell] = Square::wall;
    int found = 1;
    for (const Heading side : all_headings) found += flood(ahead(cell, side));
    return found;
  };
  return flood(input.start);
}

int length_of(const Input& input) { return std::max(input.room.rows(), input.room.columns()); }
int inside_of(const Input& input) { return (input.room.rows() - 2) * (input.room.columns() - 2); }

/// The moves up to the last that cleans.
std::vector<Event> useful_moves(const Input& input) {
  std::vector<Event> moves = events(input);
  while (!moves.empty() && moves.back().kind != Kind::advanced) moves.pop_back();
  return moves;
}

/// The length of each reverse after which it cleans more, longest first, and then a 0.
std::vector<int> reverses_of(const Input& input) {
  std::vector<int> lengths{0};
  for (const Event& move : useful_moves(input)) {
    if (move.kind == Kind::backed) ++lengths.back();
    if (move.kind == Kind::advanced && lengths.back() > 0) lengths.push_back(0);
  }
  std::ranges::sort(lengths, std::greater());
  return lengths;
}

bool backs_over_start(const Input& input) {
  return std::ranges::count(useful_moves(input), input.start, &Event::to) > 0;
}

bool stops_before_floor(const Input& input) {
  const Event stop = events(input).back();
  return is_floor(input, behind(stop.to, stop.heading));
}

/// Whether all the floor is connected and has no loop, and whether it then has a fork.
bool is_tree(const Input& input, bool forked) {
  int links = 0;
  bool fork = false;
  input.room.for_each_cell([&](Cell cell) {
    if (!is_floor(input, cell)) return;
    const auto ways = std::ranges::count_if(
        all_headings, [&](Heading side) { return is_floor(input, ahead(cell, side)); });
    links += static_cast<int>(ways);
    fork |= ways > 2;
  });
  const int floor = floor_of(input);
  return reachable_floor(input) == floor && links / 2 == floor - 1 && fork == forked;
}

TEST(VacuumGenerator, EveryScenarioShowsItsEvent) {
  expect_scenarios<Input>(
      subject(), parse,
      {{"immediate-stop", [](const Input& in) { return events(in).size() == 1; }},
       {"full-clean", [](const Input& in) { return solve(in) == floor_of(in); }},
       {"partial-clean", [](const Input& in) { return solve(in) < reachable_floor(in); }},
       {"long-reverse",
        [](const Input& in) { return reverses_of(in)[0] >= length_of(in) / 2 - 1; }},
       {"back-over-start", backs_over_start},
       {"wall-behind", stops_before_floor},
       {"corridor", [](const Input& in) { return is_tree(in, false); }},
       {"maze", [](const Input& in) { return is_tree(in, true); }},
       {"empty-room", [](const Input& in) { return floor_of(in) == inside_of(in); }},
       {"thin-room", [](const Input& in) { return in.room.rows() <= 4 || in.room.columns() <= 4; }},
       {"many-reverses",
        [](const Input& in) { return std::ssize(reverses_of(in)) - 1 > length_of(in) / 2; }},
       {"long-run", [](const Input& in) { return std::ssize(useful_moves(in)) > inside_of(in); }},
       {"largest", [](const Input& in) { return inside_of(in) == 48 * 48 && solve(in) >= 1000; }}});
}

TEST(VacuumGenerator, EachRelationHoldsForTheReferenceAndCatchesAWrongProgram) {
  const Program always_north = [](std::string_view text) {
    Input input = parse(text);
    input.heading = Heading::north;
    return std::to_string(solve(input));
  };
  const Program moves_capped = [](std::string_view text) {
    const Input input = parse(text);
    Simulation robot(input);
    for (int left = inside_of(input); left > 0 && !robot.over(); --left) robot.step();
    return std::to_string(robot.answer());
  };
  const Program counts_floor = [](std::string_view text) {
    return std::to_string(floor_of(parse(text)));
  };
  expect_relations(subject(), {{"rotate-room", always_north},
                               {"pad-room", moves_capped},
                               {"wall-up-unreachable", counts_floor}});
}

TEST(VacuumGenerator, TheTestSetReachesEveryBoundWhereItDecides) {
  expect_in_test_set<Input>(
      subject(), parse,
      {{"2304 cells cleaned", [](const Input& in) { return solve(in) == 48 * 48; }},
       {"3000 moves", [](const Input& in) { return useful_moves(in).size() >= 3000; }},
       {"47 steps back", [](const Input& in) { return reverses_of(in)[0] == 47; }},
       {"256 reverses", [](const Input& in) { return reverses_of(in).size() > 256; }},
       {"a start at 48 48",
        [](const Input& in) {
          return in.start == Cell{48, 48};
        }},
       {"3 by 3", [](const Input& in) { return inside_of(in) == 1; }},
       {"50 by 3", [](const Input& in) { return in.room.columns() == 3 && solve(in) == 48; }},
       {"3 by 50", [](const Input& in) { return in.room.rows() == 3 && solve(in) == 48; }}});
}

TEST(VacuumGenerator, KnownMistakesShrinkToTheirKnownCounterexamples) {
  const Subject& vacuum = subject();
  expect_shrinks_to(vacuum, vacuum.mistake("start-is-wall"),
                    "3 5/1 2 0/1 1 1 1 1/1 0 0 0 1/1 1 1 1 1");
  expect_shrinks_to(vacuum, vacuum.mistake("backs-through-walls"),
                    "5 3/3 1 2/1 1 1/1 0 1/1 1 1/1 0 1/1 1 1");
  const Predicate too_few_rows = [](std::string_view text) {
    const Input input = parse(text);
    return input.room.rows() > input.room.columns() + 1;
  };
  expect_shrinks_to(vacuum, too_few_rows, "5 3/1 1 0/1 1 1/1 0 1/1 0 1/1 0 1/1 1 1");
}

TEST(VacuumGenerator, ADeepRecursionShrinksToLessThanAnEmptyRoomOf32By34) {
  const Predicate too_deep = [](std::string_view text) {
    return events(parse(text)).size() >= 997;
  };
  expect_shrinks_to(subject(), too_deep, std::string("32 34\n1 1 0\n").size() + 32 * 34 * 2);
}

TEST(VacuumCuts, TheRoomIsCroppedToWhereTheRobotGoes) {
  std::string offered;
  cuts()[0].run(
      to_document(parse("5 5\n3 2 0\n1 1 1 1 1\n1 0 0 0 1\n1 1 1 1 1\n1 1 0 0 1\n1 1 1 1 1\n")),
      [&](const Document& cut) {
        offered = to_text(cut);
        return false;
      });
  EXPECT_EQ(offered, "3 4\n1 1 0\n1 1 1 1\n1 0 0 1\n1 1 1 1\n");
}

}  // namespace
}  // namespace gauntlet::vacuum
