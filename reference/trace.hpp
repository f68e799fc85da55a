#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "reference/grid.hpp"

namespace gauntlet {

/// What a cell shows, in terms that belong to no one problem.
enum class Tile : std::uint8_t {
  empty,    ///< Nothing to see.
  wall,     ///< Cannot be entered.
  visited,  ///< Has been dealt with, like clean floor.
  item,     ///< Waits to be picked up, like an apple.
  trail,    ///< Follows an actor, like a snake's body.
  actor,    ///< Moves and has a heading.
};

struct Look {
  Tile tile = Tile::empty;
  Heading heading = Heading::north;  ///< Of an actor.
  int label = 0;                     ///< An actor's number, or 0 when it has none.
  Tile floor = Tile::empty;          ///< What an actor stands on.
  bool operator==(const Look&) const = default;
};

struct Change {
  Cell cell;
  Look look;
};

/// One step of a simulation, as its difference from the board before.
struct Frame {
  std::vector<Change> changes;
  std::string caption;        ///< "second 4: eats the apple at (2, 3)".
  std::optional<Cell> crash;  ///< Where the run ended badly; may lie one cell off the board.
  bool notable = false;       ///< Worth keeping in a summary of a long run.
  std::optional<Cell> actor;  ///< Where the one who acted ends up, if there are several.
};

/// How the statement numbers rows or columns: the first drawn is `first`, the next `first + step`.
struct Axis {
  int first = 0;
  int step = 1;
};

struct LegendEntry {
  Tile tile = Tile::empty;
  std::string meaning;
};

/// A whole simulation, which any renderer can draw. Frame 0 sets up an empty board.
struct Trace {
  int rows = 0;
  int columns = 0;
  Axis row_axis;
  Axis column_axis;
  std::vector<LegendEntry> legend;
  std::vector<Frame> frames;
  std::string answer;  ///< Without a final newline.
};

/// The board once `frame` has been applied, row by row. Past the last frame, the final board.
std::vector<Look> board_at(const Trace& trace, std::size_t frame);

/// The first frame at which two runs on one input differ, if they ever do. It lies one past
/// the end of a run that merely stops sooner, and is the last if only the answers differ.
std::optional<std::size_t> parting_frame(const Trace& right, const Trace& mistaken);

}  // namespace gauntlet
