#include <algorithm>
#include <numeric>

#include <fmt/format.h>

#include "generator/infer/link.hpp"
#include "generator/infer/spread.hpp"

// A sample or two cannot tell a rule from chance, but an input that is like them in every way that
// comes to mind is mostly legal. The first reading is held to all of these, and no other is.

namespace gauntlet::infer {
namespace {

class HunchFinder {
 public:
  HunchFinder(const Table& table, Findings& findings, NodeId id)
      : table_(table), findings_(findings), id_(id) {}

  void add() {
    if (table_[id_].values.empty()) return;
    if (!is_bound_by_a_rule(id_ + 1)) add_numbering();
    if (is_bound_by_a_rule(id_)) {
      // What looks like a vertex may be a row, a column or a flag.
      for (const Trait::Kind side : {Trait::Kind::low, Trait::Kind::high})
        add_constant(side).most_chance = 0.15;
      return;
    }
    add_constant(Trait::Kind::low);
    if (table_.is_count(id_) ? seen_.size() >= 3 : spread_.is_exhausted() || !reaches_a_link())
      add_constant(Trait::Kind::high);
    add_links();
    if (!table_.node(id_).is_integer()) return;
    add_conditions(table_, id_, findings_);
    add_sums();
  }

 private:
  /// The vertices of a graph and the items of a permutation need all their values.
  bool is_bound_by_a_rule(NodeId id) const {
    return std::ranges::any_of(findings_.traits, [&](const Trait& trait) {
      return trait.node == id && trait.kind == Trait::Kind::high && !trait.text.empty() &&
             trait.other == no_node && !trait.text.starts_with("index");
    });
  }

  /// Whether some value is as large as the field that it is taken to be bound by.
  bool reaches_a_link() const {
    return std::ranges::any_of(findings_.traits, [&](const Trait& trait) {
      return trait.node == id_ && trait.kind == Trait::Kind::high && trait.other != no_node &&
             trait.last != dormant && !trait.yields &&
             Link{trait.other, static_cast<int>(trait.value)}.reach(table_, id_) >= 1;
    });
  }

  bool is_size() const { return table_.node(id_).is_string() || table_.is_count(id_); }

  Trait& add_constant(Trait::Kind side) {
    Trait& bound =
        findings_.add_bound(id_, side, side == Trait::Kind::low ? seen_.low : seen_.high, dormant);
    bound.is_hunch = true;
    return bound;
  }

  /// Data sets are often numbered.
  void add_numbering() {
    const NodeId home = table_[id_].home;
    if (table_.node(home).kind != Node::Kind::repeat || spread_.cells < 2 ||
        !Link{}.holds(table_, id_, Trait::Kind::high) ||
        !Link{}.holds(table_, id_, Trait::Kind::low))
      return;
    add_link(no_node, Trait::Kind::low);
    add_link(no_node, Trait::Kind::high);
  }

  /// The tightest link to `other` on one side, if any holds.
  void add_link(NodeId other, Trait::Kind side) {
    const int strictly = spread_.cells < 2 && other != no_node ? 0
                         : side == Trait::Kind::low            ? 1
                                                               : -1;
    for (const int offset : {strictly, 0}) {
      const Link link{other, offset};
      if (!link.holds(table_, id_, side)) continue;
      Trait& trait = findings_.traits.emplace_back(as_hunch(link.as_trait(table_, id_, side)));
      trait.yields = true;
      return;
    }
  }

  void add_links() {
    const NodeId home = table_[id_].home;
    for (const NodeId other : table_.integers_before(id_)) {
      const bool is_sibling = table_[other].home == home;
      // Two counts are seldom bound to each other, but equal ones may have been mixed up.
      const bool are_counts = table_.is_count(id_) && table_.is_count(other);
      if (are_counts && is_sibling && table_[id_].values != table_[other].values) continue;
      if (is_sibling) add_link(other, Trait::Kind::low);
      if (is_sibling || (!table_.node(id_).is_string() && Link{other}.reach(table_, id_) >= 0.5))
        add_link(other, Trait::Kind::high);
    }
    for (const NodeId other : table_.fields_of(home)) {
      const Node& text = table_.node(other);
      if (other >= id_ || !text.is_string() || text.count.is_written() || spread_.cells < 2)
        continue;
      add_link(other, Trait::Kind::high);
      if (table_.node(id_).is_string()) add_link(other, Trait::Kind::low);
    }
    // A list of parents has one for each item, or for each but the first.
    const Node& list = table_.node(home);
    const bool may_be_parents = list.kind == Node::Kind::array ? table_.rows_around(home) == no_node
                                                               : list.count.offset == -1;
    if (may_be_parents && !is_size() && spread_.cells >= 3 && seen_.high > 1)
      add_link(no_node, Trait::Kind::high);
  }

  /// A list may add up to a number that came before it, or be held to one side of that.
  void add_sums() {
    const NodeId list = table_[id_].home;
    if (list == 0 || !table_.node(list).is_list() || is_size() || spread_.cells < 2) return;
    for (const NodeId other : table_.integers_before(list)) {
      add_sum(other, "==", 0.2, std::equal_to{});
      if (table_.is_count(other)) continue;
      add_sum(other, "<=", 0.2, std::less_equal{});
      add_sum(other, ">=", 0.2, std::greater_equal{});
    }
  }

  void add_sum(NodeId other, std::string_view sign, double most_chance, const auto& compare) {
    const NodeId list = table_[id_].home;
    const auto holds = [=, id = id_](const Table& table) {
      return std::ranges::all_of(table.runs(list), [&](Run run) {
        const auto values = std::span(table[id].values).subspan(run.begin, run.size());
        return compare(std::accumulate(values.begin(), values.end(), Wide{0}),
                       table.beside(id, run.begin, other));
      });
    };
    if (!holds(table_)) return;
    const bool is_array = table_.node(list).kind == Node::Kind::array;
    const std::string text =
        fmt::format("sum{} {} {}", is_array ? "" : "(" + mark(id_) + ")", sign, mark(other));
    findings_.traits.push_back(as_hunch({.node = list, .text = text, .holds = holds}, most_chance));
  }

  const Table& table_;
  Findings& findings_;
  const NodeId id_;
  const Spread spread_{table_[id_].values};
  const Range seen_ = spread_.range;
};

/// Statements often promise a query that prints something.
void add_commands_given(const Table& table, Findings& findings, NodeId command) {
  const NodeId list = table[command].home;
  const auto holds = [=](const Table& other) {
    return std::ranges::all_of(other.runs(list), [&](Run run) {
      return std::ranges::any_of(other[command].items, [&](const Seen::Item& item) {
        return run.begin <= item.outer && item.outer < run.end;
      });
    });
  };
  if (table.node(list).kind != Node::Kind::repeat || !holds(table)) return;
  const std::string text = fmt::format("some({})", literal_text(table.node(command).word));
  findings.traits.push_back(as_hunch({.node = list, .text = text, .holds = holds}));
}

}  // namespace

void add_hunches(const Table& table, Findings& findings) {
  for (NodeId id = 1; id < table.size(); ++id) {
    const Node& node = table.node(id);
    if (node.is_integer() || (node.is_string() && !node.count.is_written()))
      HunchFinder(table, findings, id).add();
    if (node.kind == Node::Kind::alternative && table.node(table[id].parent).parts.size() <= 3)
      add_commands_given(table, findings, id);
  }
}

}  // namespace gauntlet::infer
