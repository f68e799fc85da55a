#include <algorithm>

#include "generator/shrink/gate.hpp"
#include "generator/shrink/workbench.hpp"

namespace gauntlet {
namespace {

/// Order makes an input no shorter, so only what one can take in at a glance is worth many runs.
constexpr std::size_t at_a_glance = 8;

bool precedes(const Draft& draft, SequenceId sequence, std::size_t one, std::size_t other) {
  for (const Step& step : draft.format().sequences[sequence].steps) {
    if (step.kind != Step::Kind::field) continue;
    const Column& column = draft.column(step.id);
    if (column[one] != column[other]) return is_simpler(column[one], column[other]);
  }
  return false;
}

void sort_run(Draft& draft, SequenceId sequence, std::size_t run) {
  std::vector<std::size_t> order = draft.layout().run(sequence, run).listed();
  std::stable_sort(order.begin(), order.end(), [&](std::size_t one, std::size_t other) {
    return precedes(draft, sequence, one, other);
  });
  draft.rearrange(sequence, run, order);
}

/// `one` and `other` are places within the run.
void swap_items(Draft& draft, SequenceId sequence, std::size_t run, std::size_t one,
                std::size_t other) {
  std::vector<std::size_t> order = draft.layout().run(sequence, run).listed();
  std::swap(order[one], order[other]);
  draft.rearrange(sequence, run, order);
}

/// In an input with one graph. `one` and `other` count from 0.
void swap_vertices(Draft& draft, const Dimension& vertices, std::int64_t one, std::int64_t other) {
  for (const FieldId field : vertices.references) {
    for (std::int64_t& label : draft.column(field)) {
      if (label == vertices.first_label + one) {
        label += other - one;
      } else if (label == vertices.first_label + other) {
        label += one - other;
      }
    }
  }
  for (const SequenceId id : vertices.counted) {
    const Sequence& sequence = draft.format().sequences[id];
    if (!own_count(sequence) || edge_rule(sequence) != nullptr) continue;
    for (std::size_t run = 0; run < draft.layout().runs(id); ++run) {
      swap_items(draft, id, run, one, other);
    }
  }
}

void sort_edges(Draft& draft) {
  for (SequenceId id = 0; id < draft.format().sequences.size(); ++id) {
    const Sequence& sequence = draft.format().sequences[id];
    const Constraint* rule = edge_rule(sequence);
    if (rule == nullptr) continue;
    Column& from = draft.column(rule->fields[0]);
    Column& to = draft.column(rule->fields[1]);
    const bool is_directed = has_rule(sequence, Constraint::Kind::acyclic);
    for (std::size_t edge = 0; edge < from.size() && !is_directed; ++edge) {
      if (from[edge] > to[edge]) std::swap(from[edge], to[edge]);
    }
    for (std::size_t run = 0; run < draft.layout().runs(id); ++run) sort_run(draft, id, run);
  }
}

}  // namespace

void sort_items(Workbench& bench, SequenceId sequence) {
  for (std::size_t run = 0; run < bench.best().layout().runs(sequence); ++run) {
    const Items items = bench.best().layout().run(sequence, run);
    for (std::size_t place = 1; place < items.size(); ++place) {
      const std::size_t item = items.begin + place;
      if (!precedes(bench.best(), sequence, item, item - 1)) continue;
      const auto sort = [&](Draft& draft) { sort_run(draft, sequence, run); };
      const auto swap = [&](Draft& draft) { swap_items(draft, sequence, run, place, place - 1); };
      if (bench.attempt(sort) || items.size() > at_a_glance || bench.attempt(swap)) break;
    }
  }
}

void relabel_vertices(Workbench& bench, const Dimension& vertices) {
  bench.attempt(sort_edges);
  const auto count = [&] {
    const Column& counts = bench.best().column(vertices.field);
    return counts.size() == 1 && counts[0] <= std::int64_t{at_a_glance} ? counts[0] : 0;
  };
  for (std::int64_t one = 0; one < count(); ++one) {
    for (std::int64_t other = one + 1; other < count(); ++other) {
      bench.attempt([&](Draft& draft) {
        swap_vertices(draft, vertices, one, other);
        sort_edges(draft);
      });
    }
  }
}

}  // namespace gauntlet
