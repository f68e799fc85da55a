#pragma once

#include <algorithm>
#include <string>
#include <utility>

#include "reference/trace.hpp"

namespace gauntlet {

/// Builds a trace frame by frame, keeping only what changes on the board.
class Sketch {
 public:
  /// `blank` gives the size, the axes and the legend.
  explicit Sketch(Trace blank) : trace_(std::move(blank)), board_(trace_.rows, trace_.columns) {}

  /// Starts a frame. The reference lasts until the next one starts.
  Frame& begin_frame(std::string caption, bool notable) {
    return trace_.frames.emplace_back(Frame{.caption = std::move(caption), .notable = notable});
  }

  /// Draws in the present frame. A cell off the board, where a mistaken run may go, is left out.
  void draw(Cell cell, Look look) {
    if (!board_.contains(cell) || board_[cell] == look) return;
    board_[cell] = look;
    trace_.frames.back().changes.push_back({cell, look});
  }

  /// Marks where the present frame ends badly, no further than one cell off the board.
  void mark_crash(Cell cell) {
    trace_.frames.back().crash =
        Cell{std::clamp(cell.row, -1, trace_.rows), std::clamp(cell.column, -1, trace_.columns)};
  }

  Trace finish(std::string answer) && {
    trace_.answer = std::move(answer);
    return std::move(trace_);
  }

 private:
  Trace trace_;
  Grid<Look> board_;
};

}  // namespace gauntlet
