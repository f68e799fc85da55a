#pragma once

#include <deque>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "reference/format/document.hpp"
#include "reference/grid.hpp"
#include "reference/reference.hpp"

/// A snake eats apples until it hits a wall or itself (BOJ 3190).
namespace gauntlet::snake {

/// As the statement numbers it: the top left cell is (1, 1).
struct Apple {
  int row = 1;
  int column = 1;
  bool operator==(const Apple&) const = default;
};

constexpr Cell cell_of(Apple apple) { return {apple.row - 1, apple.column - 1}; }
constexpr Apple apple_at(Cell cell) { return {cell.row + 1, cell.column + 1}; }

/// `L` and `D`.
enum class Side : std::uint8_t { left, right };

struct Turn {
  int second = 1;  ///< The turn comes after this second's move.
  Side side = Side::left;
  bool operator==(const Turn&) const = default;
};

struct Input {
  int size = 2;  ///< N
  std::vector<Apple> apples;
  std::vector<Turn> turns;
  bool operator==(const Input&) const = default;
};

const FormatPtr& format();
Input from_document(const Document& document);
Document to_document(const Input& input);
/// Reads an input that fits the format. Throws IllegalInput.
Input parse(std::string_view text);
std::string to_text(const Input& input);

inline constexpr Cell start_cell{0, 0};

/// One second.
struct Event {
  enum class Kind : std::uint8_t { moved, ate, hit_wall, hit_body };

  Kind kind = Kind::moved;
  int second = 0;
  Cell head;                        ///< The cell entered or hit.
  Heading heading = Heading::east;  ///< Of the move, before any turn.
  std::optional<Cell> vacated;      ///< The cell that the tail left.
  std::optional<Side> turn;         ///< Made after the move.
};

/// The game, second by second. Each virtual function is one rule of the statement.
class Simulation {
 public:
  explicit Simulation(const Input& input);
  virtual ~Simulation() = default;

  /// Plays the next second of a game that is not over, then makes the input's turn if one is due.
  virtual Event step();
  virtual bool over() const { return crashed_; }
  /// The seconds played so far.
  virtual int answer() const { return second_; }

  /// These two let a caller make up a game as it goes.
  virtual void turn(Side side);
  void place_apple(Cell cell) { board_[cell].apple = true; }

  virtual bool is_wall(Cell cell) const { return !board_.contains(cell); }
  /// These two ask about a cell that is no wall.
  virtual bool is_body(Cell cell) const { return board_[cell].body; }
  bool has_apple(Cell cell) const { return board_[cell].apple; }

  /// From the tail, at the front, to the head.
  const std::deque<Cell>& body() const { return body_; }
  Cell head() const { return body_.back(); }
  Heading heading() const { return heading_; }
  int second() const { return second_; }

 protected:
  struct Square {
    bool apple = false;
    bool body = false;
  };

  virtual void move_head(Cell to);
  virtual void eat(Cell cell) { board_[cell].apple = false; }
  /// Returns whether it left its cell.
  virtual bool move_tail();
  std::optional<Side> turn_if_due();

  Grid<Square> board_;
  std::deque<Cell> body_{start_cell};
  Heading heading_ = Heading::east;
  std::vector<Turn> turns_;
  std::size_t turns_made_ = 0;
  int second_ = 0;
  bool crashed_ = false;
};

/// The second in which the game ends.
int solve(const Input& input);
std::vector<Event> events(const Input& input);

Trace trace(const Input& input);
/// Draws `simulation`, which has not begun, to its end on a board of `size` by `size`.
Trace trace(int size, Simulation& simulation);

Reference reference();

}  // namespace gauntlet::snake
