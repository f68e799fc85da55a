#include <utility>

#include "checker/snake/checker.hpp"
#include "reference/snake/snake.hpp"

namespace gauntlet::snake {
namespace {

struct Misreading : Simulation {
  using Simulation::Simulation;
  virtual std::string printed() const { return std::to_string(answer()); }
};

/// The variation that a `Game`, made from an input and `details`, plays out.
template <typename Game, typename... Details>
Variation playing(Details... details) {
  return {.predict =
              [=](std::string_view text) {
                Game game(parse(text), details...);
                while (!game.over()) game.step();
                return game.printed() + '\n';
              },
          .trace =
              [=](std::string_view text) {
                const Input input = parse(text);
                Game game(input, details...);
                Trace drawn = trace(input.size, game);
                drawn.answer = game.printed();
                return drawn;
              }};
}

/// Plays by the rules, on an input that `reread` has changed.
struct OtherInput : Misreading {
  OtherInput(const Input& input, Input (*reread)(Input)) : Misreading(reread(input)) {
    turn_if_due();  // One may now be due before the first move.
  }
};

template <int seconds>
Input with_turns_moved_by(Input input) {
  for (Turn& turn : input.turns) turn.second += seconds;
  return input;
}

/// What becomes of a turn at second 1 in a program that looks for early turns only after a move.
enum class FirstTurn : std::uint8_t { lost, blocks_the_rest };

template <FirstTurn fate>
Input with_turns_early_after_a_move(Input input) {
  std::vector<Turn>& turns = input.turns;
  if (turns.front().second == 1) {
    turns.erase(turns.begin(), fate == FirstTurn::lost ? turns.begin() + 1 : turns.end());
  }
  return with_turns_moved_by<-1>(std::move(input));
}

Input with_times_added_up(Input input) {
  int total = 0;
  for (Turn& turn : input.turns) turn.second = total += turn.second;
  return input;
}

Input with_sides_swapped(Input input) {
  for (Turn& turn : input.turns) turn.side = turn.side == Side::left ? Side::right : Side::left;
  return input;
}

Input with_apples_transposed(Input input) {
  for (Apple& apple : input.apples) std::swap(apple.row, apple.column);
  return input;
}

Input with_apples_shifted(Input input) {
  for (Apple& apple : input.apples) apple = {apple.row + 1, apple.column + 1};
  std::erase_if(input.apples,
                [&](Apple apple) { return apple.row > input.size || apple.column > input.size; });
  return input;
}

/// A game that is made for the right rules starts with a right turn, which takes this snake
/// straight into the top wall.
Variation turning_the_other_way() {
  Variation variation = playing<OtherInput>(with_sides_swapped);
  variation.counterpart = [](std::string_view text) {
    return to_text(with_sides_swapped(parse(text)));
  };
  return variation;
}

/// Clears the tail's cell before it marks the head's, which matters when they are the same.
struct MarksHeadLast : Misreading {
  using Misreading::Misreading;
  bool move_tail() override {
    Simulation::move_tail();
    board_[head()].body = true;
    return true;
  }
};

template <typename Marking>
struct StartUnmarked : Marking {
  explicit StartUnmarked(const Input& input) : Marking(input) {
    this->board_[start_cell].body = false;
  }
};

struct StartAlwaysFree : Misreading {
  using Misreading::Misreading;
  bool is_body(Cell cell) const override { return cell != start_cell && board_[cell].body; }
};

struct TailMovesFirst : MarksHeadLast {
  using MarksHeadLast::MarksHeadLast;
  bool is_body(Cell cell) const override { return cell != body_.front() && board_[cell].body; }
};

struct BodyIgnored : Misreading {
  using Misreading::Misreading;
  bool is_body(Cell /*cell*/) const override { return false; }
};

struct TailNotCleared : Misreading {
  using Misreading::Misreading;
  bool move_tail() override { return false; }
};

struct AppleStays : Misreading {
  using Misreading::Misreading;
  void eat(Cell /*cell*/) override {}
};

/// What a program prints when its loop runs out before the game does.
enum class AtCap : std::uint8_t { last_second, next_second, zero, nothing };

class ClockCapped : public Misreading {
 public:
  ClockCapped(const Input& input, AtCap at_cap) : Misreading(input), at_cap_(at_cap) {}
  bool over() const override { return crashed_ || second_ == board_.rows() * board_.columns(); }
  std::string printed() const override {
    if (crashed_ || at_cap_ == AtCap::last_second) return std::to_string(second_);
    if (at_cap_ == AtCap::next_second) return std::to_string(second_ + 1);
    return at_cap_ == AtCap::zero ? "0" : "";
  }

 private:
  AtCap at_cap_;
};

struct StopsAfterLastTurn : Misreading {
  using Misreading::Misreading;
  bool over() const override { return crashed_ || turns_made_ == turns_.size(); }
};

struct LastSecondNotCounted : Misreading {
  using Misreading::Misreading;
  int answer() const override { return second_ - 1; }
};

struct StartsDownward : Misreading {
  explicit StartsDownward(const Input& input) : Misreading(input) { heading_ = Heading::south; }
};

/// How far a program's walls lie outside the real ones, by at most one cell.
struct Slack {
  int top_and_left = 0;
  int bottom_and_right = 0;
};

class OtherWalls : public Misreading {
 public:
  OtherWalls(const Input& input, Slack slack)
      : Misreading(input), first_(-slack.top_and_left), end_(input.size + slack.bottom_and_right) {
    board_ = board_.with_margin(1);
  }
  bool is_wall(Cell cell) const override {
    return cell.row < first_ || cell.column < first_ || cell.row >= end_ || cell.column >= end_;
  }

 private:
  int first_;
  int end_;
};

}  // namespace

std::vector<Mistake> mistakes() {
  return {
      {"start-not-body",
       "The starting cell (1, 1) is not marked as part of the snake.",
       "The snake covers (1, 1) until its tail leaves, and running into it ends the game.",
       {playing<StartUnmarked<MarksHeadLast>>(), playing<StartUnmarked<Misreading>>(),
        playing<StartAlwaysFree>()}},
      {"apple-stays",
       "An eaten apple is not removed, so the snake grows each time that it passes.",
       "An apple is gone once it is eaten.",
       {playing<AppleStays>()}},
      {"clock-capped",
       "The game is cut off after N * N seconds.",
       "The snake can circle, so a game may last up to 10000 seconds.",
       {playing<ClockCapped>(AtCap::last_second), playing<ClockCapped>(AtCap::next_second),
        playing<ClockCapped>(AtCap::zero), playing<ClockCapped>(AtCap::nothing)}},
      {"tail-moves-first",
       "The tail moves before the head, so the head may enter the cell that the tail is leaving.",
       "The head moves first, and landing on the tail ends the game.",
       {playing<TailMovesFirst>()}},
      {"tail-not-cleared",
       "A cell still counts as snake after the tail has left it.",
       "In a second with no apple, the tail's cell becomes free.",
       {playing<TailNotCleared>()}},
      {"body-ignored",
       "The snake never hits itself: it does not grow, or its body is not checked.",
       "Each apple makes it one cell longer, and landing on its body ends the game.",
       {playing<BodyIgnored>()}},
      {"turn-early",
       "Each turn comes a second early.",
       "The snake turns after the move of second X.",
       {playing<OtherInput>(with_turns_moved_by<-1>),
        playing<OtherInput>(with_turns_early_after_a_move<FirstTurn::lost>),
        playing<OtherInput>(with_turns_early_after_a_move<FirstTurn::blocks_the_rest>)}},
      {"turn-late",
       "Each turn comes a second late.",
       "The snake turns after the move of second X, and the first move is second 1.",
       {playing<OtherInput>(with_turns_moved_by<1>)}},
      {"turn-times-as-durations",
       "X is taken as the time since the turn before.",
       "X counts from the start of the game.",
       {playing<OtherInput>(with_times_added_up)}},
      {"stops-after-last-turn",
       "The game ends when the turns run out.",
       "After the last turn the snake goes straight on until it hits something.",
       {playing<StopsAfterLastTurn>()}},
      {"left-right-swapped",
       "L turns the snake right, and D turns it left.",
       "Heading right, L turns it up and D turns it down.",
       {turning_the_other_way()}},
      {"row-column-swapped",
       "An apple's row and column are swapped.",
       "The row comes first, and the snake starts along row 1.",
       {playing<OtherInput>(with_apples_transposed)}},
      {"apples-shifted",
       "Each apple lies one row and one column too far, as on a board that counts from 0.",
       "Rows and columns count from 1.",
       {playing<OtherInput>(with_apples_shifted)}},
      {"starts-downward",
       "The snake starts heading down.",
       "It starts heading right, along row 1.",
       {playing<StartsDownward>()}},
      {"last-second-not-counted",
       "The answer is one too small: the second of the crash is not counted.",
       "The answer is the second in which the game ends.",
       {playing<LastSecondNotCounted>()}},
      {"board-too-small",
       "The last row and column are taken for the wall.",
       "Row N and column N are on the board.",
       {playing<OtherWalls>(Slack{.bottom_and_right = -1})}},
      {"board-too-large",
       "The snake can go one cell outside the board.",
       "Rows and columns are in 1..N.",
       {playing<OtherWalls>(Slack{.bottom_and_right = 1}),
        playing<OtherWalls>(Slack{.top_and_left = 1})}},
  };
}

}  // namespace gauntlet::snake
