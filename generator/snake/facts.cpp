#include "generator/snake/facts.hpp"

#include <algorithm>
#include <cstdlib>

namespace gauntlet::snake {
namespace {

/// The greatest number of seconds in a row in which something happened.
class Streak {
 public:
  void mark(int second) {
    length_ = second == last_ + 1 ? length_ + 1 : 1;
    last_ = second;
    longest_ = std::max(longest_, length_);
  }
  int last() const { return last_; }
  int longest() const { return longest_; }

 private:
  int last_ = 0;
  int length_ = 0;
  int longest_ = 0;
};

/// Plays a game and takes notes.
class Watcher final : Simulation {
 public:
  explicit Watcher(const Input& input)
      : Simulation(input), input_(input), eaten_(input.size, input.size) {}

  Facts facts() && {
    Event event = step();
    for (; !over(); event = step()) watch(event);
    facts_.seconds = second_;
    facts_.length = static_cast<int>(body_.size());
    if (event.kind == Event::Kind::hit_body) {
      facts_.ending = event.head == body_.front() ? Ending::tail : Ending::body;
      note_bite(event);
    } else {
      profile().measure("wall of a board of", input_.size, event.heading);
      profile().measure("last run to the wall", second_ - turning_.last(), event.heading);
    }
    if (facts_.ending == Ending::tail) note_apples();
    note_whole_game(event);
    return std::move(facts_);
  }

 private:
  void watch(const Event& event) {
    facts_.furthest = {std::max(facts_.furthest.row, event.head.row),
                       std::max(facts_.furthest.column, event.head.column)};
    facts_.revisits_apple |= eaten_[event.head] != 0;
    revisits_start_ |= event.head == start_cell;
    if (event.head == last_vacated_) {
      // One cell too many in the body would have ended the game here.
      facts_.near_miss = true;
      near_miss_ = {second_, static_cast<int>(body_.size()), facts_.revisits_apple};
    }
    last_vacated_ = event.vacated;
    if (event.kind == Event::Kind::ate) {
      eaten_[event.head] = 1;
      eating_.mark(second_);
      turns_before_eating_ = facts_.turns_made;
      eats_and_turns_ |= event.turn.has_value();
    }
    if (event.turn) {
      turning_.mark(second_);
      ++facts_.turns_made;
      facts_.net_rotation += *event.turn == Side::right ? 1 : -1;
    }
  }

  void note_bite(const Event& bite) {
    const auto from_tail = std::ranges::find(body_, bite.head) - body_.begin();
    profile().measure("bite from the tail", from_tail);
    profile().measure("bite from the head", facts_.length - from_tail, facts_.ending);
    if (from_tail == 0) profile().measure("length at the tail", facts_.length, bite.heading);
    profile().measure("bite row", bite.head.row);
    profile().measure("bite column", bite.head.column);
    profile().note("bitten cell", facts_.ending, bite.head == start_cell, eaten_[bite.head]);
    if (facts_.length == second_)
      profile().measure("bite before the tail moves", second_, facts_.ending);
  }

  /// When the head only just catches the tail, one apple missed changes the answer.
  void note_apples() {
    int last_place = 0;
    Cell furthest;
    int corner = 0;
    for (int i = 0; i < std::ssize(input_.apples); ++i) {
      const Cell cell = cell_of(input_.apples[i]);
      if (eaten_[cell] == 0) continue;
      last_place = i;
      furthest = {std::max(furthest.row, cell.row), std::max(furthest.column, cell.column)};
      corner = std::max(corner, cell.row + cell.column);
    }
    profile().measure("vital apple's place in the list", last_place);
    profile().measure("vital apple's row", furthest.row);
    profile().measure("vital apple's column", furthest.column);
    profile().measure("vital apple far out", corner);
    profile().measure("vital apple's second", eating_.last());
    profile().measure("turns before a vital apple", turns_before_eating_);
    profile().measure("vital apples in a row", eating_.longest(), eats_and_turns_);
  }

  void note_whole_game(const Event& end) {
    const Ending ending = facts_.ending;
    const auto unused_turns = std::ssize(input_.turns) - facts_.turns_made;
    const bool at_wall = ending == Ending::wall;
    const bool turn_due = unused_turns > 0 && input_.turns[facts_.turns_made].second == second_;
    profile().note("end", ending, end.heading, turning_.last() == second_ - 1,
                   eating_.last() == second_ - 1);
    profile().note("turn due at the end", ending, turn_due);
    profile().note("revisits", ending, revisits_start_, facts_.revisits_apple);
    profile().note("least sizes", ending, input_.size == 2, input_.apples.empty(),
                   input_.turns.size() == 1);
    profile().measure("seconds", second_, ending);
    profile().measure("seconds a cell", second_ / (input_.size * input_.size));
    profile().measure("length", facts_.length, ending);
    profile().measure("apples left", std::ssize(input_.apples) + 1 - facts_.length, at_wall);
    profile().measure("turns made", facts_.turns_made, ending, input_.apples.empty());
    profile().measure("turns in a row", turning_.longest());
    profile().measure("turns unused", unused_turns, at_wall);
    profile().measure("last turn due", input_.turns.back().second, at_wall);
    profile().measure("net rotation", std::abs(facts_.net_rotation), facts_.net_rotation > 0,
                      at_wall);
    profile().measure("furthest", facts_.furthest.row + facts_.furthest.column, ending);
    if (facts_.length == input_.size * input_.size) {
      profile().measure("full board", input_.size, ending);
    }
    if (facts_.near_miss) {
      profile().measure("length at a near miss", near_miss_.length, near_miss_.after_revisit);
      profile().measure("second of a near miss", near_miss_.second);
      profile().measure("apples left at a near miss",
                        std::ssize(input_.apples) + 1 - facts_.length);
      profile().note("near miss", ending, eats_and_turns_);
    }
  }

  Profile& profile() { return facts_.profile; }

  struct NearMiss {
    int second = 0;
    int length = 0;
    bool after_revisit = false;
  };

  const Input& input_;
  Facts facts_;
  Grid<std::uint8_t> eaten_;
  std::optional<Cell> last_vacated_;
  NearMiss near_miss_;  ///< The last one.
  Streak eating_;
  Streak turning_;
  int turns_before_eating_ = 0;  ///< Before the last apple.
  bool revisits_start_ = false;
  bool eats_and_turns_ = false;
};

class EndlessApples final : public Simulation {
 public:
  using Simulation::Simulation;

 private:
  void eat(Cell) override {}
};

}  // namespace

Facts facts_of(const Input& input) { return Watcher(input).facts(); }

bool eating_twice_matters(const Input& input, const Facts& facts) {
  if (!facts.revisits_apple) return false;
  EndlessApples game(input);
  while (!game.over()) game.step();
  return game.answer() != facts.seconds;
}

}  // namespace gauntlet::snake
