#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "reference/format/document.hpp"
#include "reference/grid.hpp"
#include "reference/reference.hpp"

/// A robot vacuum cleans a room, turning left and backing up (BOJ 14503).
namespace gauntlet::vacuum {

/// An input holds only `dirty` (0) and `wall` (1).
enum class Square : std::uint8_t { dirty, wall, clean };

struct Input {
  Grid<Square> room;  ///< Its border is all wall.
  Cell start;         ///< On dirty floor.
  Heading heading = Heading::north;
  bool operator==(const Input&) const = default;
};

const FormatPtr& format();
Input from_document(const Document& document);
Document to_document(const Input& input);
/// Reads an input that fits the format. Throws IllegalInput.
Input parse(std::string_view text);
std::string to_text(const Input& input);

/// One move, with the turning before it and the cleaning after it.
struct Event {
  enum class Kind : std::uint8_t { advanced, backed, stopped };

  Kind kind = Kind::stopped;
  Cell from;
  Cell to;                           ///< The cell entered, or the wall that stops the robot.
  Heading heading = Heading::north;  ///< Afterwards.
  int turns = 0;                     ///< Quarter turns before an advance: 1 to 4.
};

/// The room, move by move. Each virtual function is one rule of the statement.
class Simulation {
 public:
  /// Places the robot, which cleans the cell under it. `input` must be legal.
  explicit Simulation(const Input& input);
  virtual ~Simulation() = default;

  /// Makes the next move of a run that is not over.
  virtual Event step();
  bool over() const { return stopped_; }
  /// The number of cells cleaned so far.
  virtual int answer() const { return cleaned_; }

  const Grid<Square>& room() const { return room_; }
  Cell position() const { return position_; }
  Heading heading() const { return heading_; }

 protected:
  virtual bool has_dirty_neighbour() const;
  virtual Event advance();
  virtual Event back_up();
  virtual Heading turned(Heading heading) const { return turned_left(heading); }
  virtual bool stops_reverse(Cell cell) const { return room_[cell] == Square::wall; }

  bool is_dirty(Cell cell) const { return room_[cell] == Square::dirty; }
  void clean_here();

  Grid<Square> room_;
  Cell position_;
  Heading heading_;
  int cleaned_ = 0;
  bool stopped_ = false;
};

/// The number of cells cleaned.
int solve(const Input& input);
std::vector<Event> events(const Input& input);

Trace trace(const Input& input);
/// Draws `simulation`, which has not begun, to its end.
Trace trace(Simulation& simulation);

Reference reference();

}  // namespace gauntlet::vacuum
