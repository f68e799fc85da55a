#pragma once

#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "generator/edit/cut.hpp"
#include "generator/edit/draft.hpp"
#include "generator/shrink/shrink.hpp"
#include "generator/shrink/steps.hpp"

namespace gauntlet {

/// The best input as a pass sees it, which follows the edits that the gate accepts.
class Workbench {
 public:
  Workbench(Document best, const Offer& offer) : best_(std::move(best)), offer_(offer) {}

  const Draft& best() const { return best_; }

  template <typename Edit>
  bool attempt(Edit edit) {
    Draft draft = best_;
    edit(draft);
    std::optional<Document> candidate = draft.fitted();
    if (!candidate || !offer_(*candidate)) return false;
    best_ = Draft(*std::move(candidate));
    return true;
  }

 private:
  Draft best_;
  const Offer& offer_;
};

// Fewer items: cutting.cpp.

/// Cuts all things that may go, then blocks of them from the end, down to one at a time.
void cut_blocks(Workbench& bench, const Dimension& dimension, References references);
/// Folds an item into the next one, which takes on its amount of `field`.
void add_up_neighbours(Workbench& bench, const Dimension& dimension, FieldId field);

// Lower values: lowering.cpp.

/// Sets blocks of a column to the value nearest zero, and then lowers each value that is left.
void lower_values(Workbench& bench, FieldId field);
/// Lowers the values of some fields together, so that what was equal stays equal.
void slide_values(Workbench& bench, const std::vector<FieldId>& fields);

// A plainer order: ordering.cpp.

/// Puts the items of each run in order: all at once, then by swaps of neighbours.
void sort_items(Workbench& bench, SequenceId sequence);
/// Swaps the numbers of two vertices, and lists the edges in order with the lower end first.
void relabel_vertices(Workbench& bench, const Dimension& vertices);

}  // namespace gauntlet
