#include "reference/trace.hpp"

#include <algorithm>

namespace gauntlet {
namespace {

void apply_frame(const Frame& frame, Grid<Look>& board) {
  for (const Change& change : frame.changes) board[change.cell] = change.look;
}

}  // namespace

std::vector<Look> board_at(const Trace& trace, std::size_t frame) {
  Grid<Look> board(trace.rows, trace.columns);
  for (std::size_t index = 0; index < trace.frames.size() && index <= frame; ++index) {
    apply_frame(trace.frames[index], board);
  }
  std::vector<Look> looks;
  board.for_each_cell([&](Cell cell) { looks.push_back(board[cell]); });
  return looks;
}

std::optional<std::size_t> parting_frame(const Trace& right, const Trace& mistaken) {
  if (right.rows != mistaken.rows || right.columns != mistaken.columns) return 0;
  Grid<Look> right_board(right.rows, right.columns);
  Grid<Look> mistaken_board = right_board;
  const auto shows_a_difference = [&](const Frame& frame) {
    return std::any_of(frame.changes.begin(), frame.changes.end(), [&](const Change& change) {
      return right_board[change.cell] != mistaken_board[change.cell];
    });
  };

  const std::size_t shared = std::min(right.frames.size(), mistaken.frames.size());
  for (std::size_t index = 0; index < shared; ++index) {
    const Frame& ours = right.frames[index];
    const Frame& theirs = mistaken.frames[index];
    apply_frame(ours, right_board);
    apply_frame(theirs, mistaken_board);
    if (ours.crash != theirs.crash || shows_a_difference(ours) || shows_a_difference(theirs)) {
      return index;
    }
  }
  if (right.frames.size() != mistaken.frames.size()) return shared;
  if (right.answer != mistaken.answer && shared > 0) return shared - 1;
  return std::nullopt;
}

}  // namespace gauntlet
