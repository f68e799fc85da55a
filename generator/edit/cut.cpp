#include "generator/edit/cut.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <utility>

namespace gauntlet {
namespace {

class Cutter {
 public:
  Cutter(Draft& draft, const Dimension& dimension, const Cut& cut)
      : draft_(draft),
        format_(draft.format()),
        dimension_(dimension),
        cut_(cut),
        home_(format_.fields[dimension.field].sequence),
        lost_{dimension.first_label + cut.first,
              dimension.first_label + cut.first + (cut.count - 1)},
        marked_(format_.sequences.size()) {}

  void apply() {
    const bool renumbers = cut_.references != References::kept;
    if (renumbers) for_each_edge_list([&](auto... list) { contract_edges(list...); });
    for (const SequenceId sequence : dimension_.counted) {
      if (marked_[sequence].empty()) mark_by_position(sequence);
    }
    if (renumbers) {
      for (const FieldId field : dimension_.references) follow_links(field);
      for (const FieldId field : dimension_.references) renumber(field);
      for_each_edge_list([&](auto... list) { drop_collapsed_edges(list...); });
    } else {
      for (const FieldId field : dimension_.references) close_ranks(field);
    }
    draft_.column(dimension_.field)[cut_.place] -= cut_.count;
    // Inner sequences first, while the items that hold them still have their numbers.
    for (SequenceId sequence = marked_.size(); sequence-- > 0;) {
      if (!marked_[sequence].empty()) erase_marked(sequence);
    }
  }

 private:
  Items items_of(SequenceId sequence) const {
    return draft_.layout().within(format_, sequence, home_, {cut_.place, cut_.place + 1});
  }
  Items runs_of(SequenceId sequence) const { return items_of(format_.sequences[sequence].parent); }

  bool lists_things(SequenceId sequence) const {
    return format_.sequences[sequence].count.names(dimension_.field);
  }

  /// Whether a sequence has a count of its own, which can fall as it loses items.
  bool can_lose_items(SequenceId sequence) const {
    return sequence != home_ && !lists_things(sequence) && own_count(format_.sequences[sequence]);
  }

  void mark(SequenceId sequence, std::size_t item) {
    marked_[sequence].resize(draft_.layout().starts[sequence].back());
    marked_[sequence][item] = true;
  }
  bool is_marked(SequenceId sequence, std::size_t item) const {
    return !marked_[sequence].empty() && marked_[sequence][item];
  }

  template <typename Visit>
  void for_each_edge_list(Visit visit) {
    for (const FieldId field : dimension_.references) {
      const SequenceId sequence = format_.fields[field].sequence;
      const Constraint* rule = edge_rule(format_.sequences[sequence]);
      if (sequence != home_ && rule != nullptr && rule->fields[0] == field) {
        visit(sequence, field, rule->fields[1]);
      }
    }
  }

  /// The thing that stands for `label` once the lost ones have been merged into others.
  std::int64_t heir_of(std::int64_t label) {
    std::int64_t heir = label;
    while (heirs_.contains(heir)) heir = heirs_[heir];
    while (label != heir) label = std::exchange(heirs_[label], heir);
    return heir;
  }

  /// Makes one thing of two, if they differ and one of them is lost.
  bool merge(std::int64_t one, std::int64_t other) {
    one = heir_of(one);
    other = heir_of(other);
    if (!lost_.contains(one)) std::swap(one, other);
    if (one == other || !lost_.contains(one)) return false;
    heirs_[one] = other;
    return true;
  }

  void contract_edges(SequenceId sequence, FieldId from, FieldId to) {
    if (cut_.references == References::dropped && can_lose_items(sequence)) return;
    const Items edges = items_of(sequence);
    for (std::size_t edge = edges.begin; edge < edges.end; ++edge) {
      if (merge(draft_.column(from)[edge], draft_.column(to)[edge])) mark(sequence, edge);
    }
  }

  void mark_by_position(SequenceId id) {
    const Sequence& sequence = format_.sequences[id];
    const Items runs = runs_of(id);
    for (std::size_t run = runs.begin; run < runs.end; ++run) {
      const Items items = draft_.layout().run(id, run);
      Bindings at = draft_.bindings_in(sequence.parent, run);
      at.values[dimension_.field] -= cut_.count;
      const std::size_t kept = std::min<std::size_t>(sequence.length(at), items.size());
      // As many items come before the cut as the things before it would need by themselves.
      at.values[dimension_.field] = cut_.first;
      const std::size_t first = items.begin + std::min<std::size_t>(sequence.length(at), kept);
      for (std::size_t lost = 0; lost < items.size() - kept; ++lost) mark(id, first + lost);
    }
  }

  /// Where each thing names another, like a parent, a lost thing is merged into the one it names.
  void follow_links(FieldId field) {
    const SequenceId sequence = format_.fields[field].sequence;
    if (!lists_things(sequence) || edge_rule(format_.sequences[sequence]) != nullptr) return;
    const Items items = items_of(sequence);
    const Wide last_label =
        Wide{draft_.column(dimension_.field)[cut_.place]} + dimension_.first_label - 1;
    for (std::size_t item = items.begin; item < items.end; ++item) {
      const Wide label = last_label - (items.end - 1 - item);
      if (lost_.contains(label) && !heirs_.contains(lost_.nearest(label))) {
        merge(lost_.nearest(label), draft_.column(field)[item]);
      }
    }
  }

  void renumber(FieldId field) {
    const SequenceId sequence = format_.fields[field].sequence;
    const bool drops = cut_.references == References::dropped && can_lose_items(sequence);
    const Items items = items_of(sequence);
    for (std::size_t item = items.begin; item < items.end; ++item) {
      std::int64_t& label = draft_.column(field)[item];
      if (drops && lost_.contains(label)) mark(sequence, item);
      if (lost_.contains(label)) label = heir_of(label);
      if (label >= lost_.low) label = std::max(lost_.low, label - cut_.count);
    }
  }

  /// Contracting a graph makes loops and twins of the edges around the lost vertices.
  void drop_collapsed_edges(SequenceId sequence, FieldId from, FieldId to) {
    if (!can_lose_items(sequence) || cut_.references != References::merged) return;
    std::set<std::pair<std::int64_t, std::int64_t>> seen;
    const Items edges = items_of(sequence);
    for (std::size_t edge = edges.begin; edge < edges.end; ++edge) {
      if (is_marked(sequence, edge)) continue;
      const auto ends = std::minmax(draft_.column(from)[edge], draft_.column(to)[edge]);
      if (ends.first == ends.second || !seen.insert(ends).second) mark(sequence, edge);
    }
  }

  /// What is left of a permutation keeps its order, and closes the gaps among its values.
  void close_ranks(FieldId field) {
    const SequenceId sequence = format_.fields[field].sequence;
    if (!has_rule(format_.sequences[sequence], Constraint::Kind::distinct)) return;
    Column& values = draft_.column(field);
    const Items items = items_of(sequence);
    Column gone;
    for (std::size_t item = items.begin; item < items.end; ++item) {
      if (is_marked(sequence, item)) gone.push_back(values[item]);
    }
    std::sort(gone.begin(), gone.end());
    for (std::size_t item = items.begin; item < items.end; ++item) {
      values[item] -= std::lower_bound(gone.begin(), gone.end(), values[item]) - gone.begin();
    }
  }

  void erase_marked(SequenceId id) {
    draft_.erase(id, marked_[id]);
    if (!can_lose_items(id)) return;
    const Sequence& sequence = format_.sequences[id];
    const FieldId count = *own_count(sequence);
    const Items runs = runs_of(id);
    for (std::size_t run = runs.begin; run < runs.end; ++run) {
      const std::size_t place = draft_.holder(format_.fields[count].sequence, sequence.parent, run);
      std::int64_t& value = draft_.column(count)[place];
      value = std::min(value, static_cast<std::int64_t>(draft_.layout().run(id, run).size()));
    }
  }

  Draft& draft_;
  const Format& format_;
  const Dimension& dimension_;
  Cut cut_;
  SequenceId home_;
  Range lost_;  ///< As references name them.
  std::map<std::int64_t, std::int64_t> heirs_;
  std::vector<std::vector<bool>> marked_;  ///< For each sequence: empty, or the items to erase.
};

}  // namespace

void apply_cut(Draft& draft, const Dimension& dimension, const Cut& cut) {
  Cutter(draft, dimension, cut).apply();
}

std::int64_t spare_things(const Draft& draft, const Dimension& dimension, std::size_t place) {
  const std::int64_t least = std::max<std::int64_t>(0, draft.range(dimension.field, place).low);
  return std::max(least, draft.column(dimension.field)[place]) - least;
}

}  // namespace gauntlet
