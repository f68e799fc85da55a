#include "generator/vacuum/cuts.hpp"

#include <algorithm>
#include <bit>
#include <optional>
#include <utility>

#include "generator/vacuum/changes.hpp"
#include "generator/vacuum/scenarios.hpp"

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

/// Where a failure needs a long run, no cut keeps it, but a smaller room can hold as long a run.
void pack_run(const Document& best, const Offer& offer) {
  constexpr int short_run = 30;
  constexpr int tries = 100;
  const Input input = from_document(best);
  const int moves = facts_of(input).moves;
  if (moves <= short_run) return;
  const Recipe<Input>& long_run = recipes_named(recipes(), "long-run")[0];
  const auto area = [](const Input& of) { return of.room.rows() * of.room.columns(); };
  std::optional<Input> smallest;
  Random random(moves);
  for (int i = 0; i < tries; ++i) {
    Specimen<Input> other = long_run.make(random, random.between(0, largest_size));
    if (other.facts.moves >= moves && area(other.input) < area(smallest ? *smallest : input)) {
      smallest = std::move(other.input);
    }
  }
  if (smallest) offer(to_document(*smallest));
}

}  // namespace

std::vector<Pass> cuts() { return {{"crop to the run", crop_to_run}, {"pack the run", pack_run}}; }

}  // namespace gauntlet::vacuum
