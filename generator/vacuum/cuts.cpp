#include "generator/vacuum/cuts.hpp"

#include <algorithm>
#include <bit>

#include "generator/vacuum/changes.hpp"

namespace gauntlet::vacuum {
namespace {

/// Keeps just the part of the room that the first moves pass through.
void crop_to_run(const Document& best, const Offer& offer) {
  const Input input = from_document(best);
  const std::vector<Event> run = events(input);
  Cell first = input.start;
  Cell last = input.start;
  for (std::size_t moves = 1; moves <= run.size(); ++moves) {
    const Cell cell = run[moves - 1].from;
    first = {std::min(first.row, cell.row), std::min(first.column, cell.column)};
    last = {std::max(last.row, cell.row), std::max(last.column, cell.column)};
    if (moves < run.size() && !std::has_single_bit(moves)) continue;
    const Input cropped =
        framed(input, {first.row - 1, first.column - 1}, {last.row + 1, last.column + 1});
    if (offer(to_document(cropped))) return;
  }
}

}  // namespace

std::vector<Pass> cuts() { return {{"crop to the run", crop_to_run}}; }

}  // namespace gauntlet::vacuum
