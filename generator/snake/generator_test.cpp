#include "generator/snake/generator.hpp"

#include <cstdlib>

#include "checker/snake/checker.hpp"
#include "generator/snake/cuts.hpp"
#include "generator/steer/testing.hpp"
#include "reference/snake/snake.hpp"

namespace gauntlet::snake {
namespace {

using namespace steering_test;
using Kind = Event::Kind;

const Subject& subject() {
  static const Subject snake{generator(), checker(), reference().solve};
  return snake;
}

bool bites(const Input& input) { return events(input).back().kind == Kind::hit_body; }

std::ptrdiff_t length_of(const Input& input) {
  return 1 + std::ranges::count(events(input), Kind::ate, &Event::kind);
}

std::vector<Turn> turns_made(const Input& input) {
  std::vector<Turn> turns = input.turns;
  std::erase_if(turns, [end = solve(input)](const Turn& turn) { return turn.second >= end; });
  return turns;
}

int net_rotation(const Input& input) {
  int net = 0;
  for (const Turn& turn : turns_made(input)) net += turn.side == Side::right ? 1 : -1;
  return net;
}

bool bites_tail(const Input& input) {
  Simulation game(input);
  Event last;
  while (!game.over()) last = game.step();
  return last.head == game.body().front();
}

bool bites_unmoved_tail(const Input& input) {
  const std::vector<Event> game = events(input);
  return game.back().head == Cell{0, 0} &&
         std::ranges::none_of(game, [](const Event& event) { return event.vacated.has_value(); });
}

bool misses_narrowly(const Input& input) {
  const std::vector<Event> game = events(input);
  return std::ranges::adjacent_find(game, [](const Event& first, const Event& second) {
           return first.vacated == second.head;
         }) != game.end();
}

bool regrowing_matters(const Input& input) {
  Simulation game(input);
  while (!game.over()) {
    if (const Event event = game.step(); event.kind == Kind::ate) game.place_apple(event.head);
  }
  return game.answer() != solve(input);
}

/// Whether the answer changes without an apple that `chosen` picks by its place and position.
template <bool (*chosen)(std::size_t place, Apple)>
bool apple_decides(const Input& input) {
  for (std::size_t place = 0; place < input.apples.size(); ++place) {
    if (!chosen(place, input.apples[place])) continue;
    Input without = input;
    without.apples.erase(without.apples.begin() + static_cast<std::ptrdiff_t>(place));
    return solve(without) != solve(input);
  }
  return false;
}

bool is_hundredth(std::size_t place, Apple) { return place == 99; }
bool is_furthest(std::size_t, Apple apple) { return apple == Apple{100, 100}; }

bool hundredth_turn_decides(const Input& input) {
  Input without = input;
  without.turns.pop_back();
  return input.turns.size() == 100 && solve(without) != solve(input);
}

TEST(SnakeGenerator, EveryScenarioShowsItsEvent) {
  expect_scenarios<Input>(
      subject(), parse,
      {{"immediate-wall", [](const Input& in) { return solve(in) == 2; }},
       {"each-wall", [](const Input& in) { return !bites(in) && !turns_made(in).empty(); }},
       {"self-collision", bites},
       {"tail-chase", bites_tail},
       {"start-cell", bites_unmoved_tail},
       {"near-miss", misses_narrowly},
       {"full-board", [](const Input& in) { return length_of(in) == in.size * in.size; }},
       {"apple-revisit", regrowing_matters},
       {"unused-turns", [](const Input& in) { return turns_made(in) != in.turns; }},
       {"spinning", [](const Input& in) { return std::abs(net_rotation(in)) >= 8; }},
       {"longest-snake", [](const Input& in) { return length_of(in) == 101; }},
       {"long-game", [](const Input& in) { return solve(in) >= 2000; }},
       {"largest", [](const Input& in) {
          return in.size == 100 && in.apples.size() == 100 && turns_made(in).size() == 100;
        }}});
}

TEST(SnakeGenerator, EachWallEndsAtAllFourWalls) {
  const InputStream inputs = subject().generator.explore(1, "each-wall");
  std::set<Heading> walls;
  for (int i = 0; i < 20; ++i) walls.insert(events(parse(inputs().text)).back().heading);
  EXPECT_EQ(walls.size(), 4);
}

TEST(SnakeGenerator, EachRelationHoldsForTheReferenceAndCatchesAWrongProgram) {
  const Program first_apple_lost = [](std::string_view text) {
    Input input = parse(text);
    if (!input.apples.empty()) input.apples.erase(input.apples.begin());
    return std::to_string(solve(input));
  };
  const Program stops_at_last_turn = [](std::string_view text) {
    const Input input = parse(text);
    return std::to_string(std::min(solve(input), input.turns.back().second));
  };
  expect_relations(subject(), {{"reorder-apples", first_apple_lost},
                               {"append-turns", stops_at_last_turn},
                               {"add-idle-apple", first_apple_lost}});
}

TEST(SnakeGenerator, TheTestSetReachesEveryBoundWhereItDecides) {
  expect_in_test_set<Input>(
      subject(), parse,
      {{"10000 seconds", [](const Input& in) { return solve(in) == 10'000; }},
       {"a turn due at 10000", [](const Input& in) { return in.turns.back().second == 10'000; }},
       {"the hundredth turn", hundredth_turn_decides},
       {"the hundredth apple", apple_decides<is_hundredth>},
       {"an apple at 100 100", apple_decides<is_furthest>},
       {"100 cells meet the tail",
        [](const Input& in) { return length_of(in) == 100 && bites_tail(in); }},
       {"101 cells bite", [](const Input& in) { return length_of(in) == 101 && bites(in); }},
       {"101 cells miss",
        [](const Input& in) { return length_of(in) == 101 && misses_narrowly(in); }},
       {"a bite after 9000 seconds", [](const Input& in) { return solve(in) > 9000 && bites(in); }},
       {"100 right turns", [](const Input& in) { return net_rotation(in) == 100; }},
       {"98 left turns", [](const Input& in) { return net_rotation(in) == -98; }},
       {"a full board of 10",
        [](const Input& in) { return in.size == 10 && length_of(in) == 100; }}});
}

TEST(SnakeGenerator, KnownMistakesShrinkToTheirKnownCounterexamples) {
  const Subject& snake = subject();
  expect_shrinks_to(snake, snake.mistake("start-not-body"), "2/3/1 2/2 2/2 1/3/1 D/2 D/3 D");
  expect_shrinks_to(snake, snake.mistake("apple-stays"), "2/2/1 2/2 2/5/1 D/2 D/3 D/4 D/5 D");
  expect_shrinks_to(snake, snake.mistake("clock-capped"), "2/0/4/1 D/2 D/3 D/4 D");
  const Predicate short_table = [](std::string_view text) {
    return parse(text).turns.back().second == 10'000;
  };
  expect_shrinks_to(snake, short_table, "2/0/1/10000 D");
  const Predicate reads_past_end = [](std::string_view text) {
    const Cell last = events(parse(text)).back().head;
    return std::max(last.row, last.column) == 100;
  };
  expect_shrinks_to(snake, reads_past_end, "100/0/1/100 D");
}

/// The first candidate of a pass.
std::string cut_by(std::string_view pass, std::string_view input) {
  const std::vector<Pass> passes = cuts();
  std::string offered;
  std::ranges::find(passes, pass, &Pass::name)
      ->run(to_document(parse(input)), [&](const Document& cut) {
        offered = to_text(cut);
        return true;
      });
  return offered;
}

TEST(SnakeCuts, SqueezingMovesApplesAndTurnsWithTheLinesThatGo) {
  EXPECT_EQ(cut_by("squeeze", "9\n1\n4 7\n3\n6 D\n13 D\n30 L\n"), "3\n1\n2 2\n3\n1 D\n3 D\n20 L\n");
}

TEST(SnakeCuts, ALapIsLeftOutAndLaterTurnsComeSooner) {
  EXPECT_EQ(cut_by("cut the route short", "3\n0\n5\n1 D\n2 D\n3 D\n4 D\n6 L\n"), "3\n0\n1\n2 L\n");
}

}  // namespace
}  // namespace gauntlet::snake
