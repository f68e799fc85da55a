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
    if (!is_bound_by_a_rule()) {
      add_constants();
      add_links();
    }
    if (table_.node(id_).is_integer()) add_conditions();
  }

 private:
  /// The vertices of a graph and the items of a permutation need all their values.
  bool is_bound_by_a_rule() const {
    return std::ranges::any_of(findings_.traits, [&](const Trait& trait) {
      return trait.node == id_ && trait.kind == Trait::Kind::high && !trait.text.empty() &&
             trait.other == no_node && !trait.text.starts_with("index");
    });
  }

  bool is_size() const { return table_.node(id_).is_string() || table_.is_count(id_); }

  void add_constants() {
    Trait& low = findings_.add_bound(id_, Trait::Kind::low, seen_.low, dormant);
    low.is_hunch = true;
    if (table_.is_count(id_) && seen_.size() < 3) return;
    findings_.add_bound(id_, Trait::Kind::high, seen_.high, dormant).is_hunch = true;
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
    // Data sets are often numbered.
    if (home != 0 && spread_.cells > 1 && Link{}.holds(table_, id_, Trait::Kind::high) &&
        Link{}.holds(table_, id_, Trait::Kind::low) &&
        table_.node(home).kind == Node::Kind::repeat) {
      add_link(no_node, Trait::Kind::low);
      add_link(no_node, Trait::Kind::high);
    }
    // A list of parents has one for each item, or for each but the first.
    const Node& list = table_.node(home);
    const bool may_be_parents = list.kind == Node::Kind::array ? table_.rows_around(home) == no_node
                                                               : list.count.offset == -1;
    if (may_be_parents && !is_size() && spread_.cells >= 3 && seen_.high > 1)
      add_link(no_node, Trait::Kind::high);
  }

  void add_condition(std::string text, std::function<bool(const Table&)> holds) {
    if (!holds(table_)) return;
    findings_.traits.push_back(as_hunch({.node = id_,
                                         .kind = Trait::Kind::condition,
                                         .text = std::move(text),
                                         .holds = std::move(holds)}));
  }

  void add_conditions() {
    if (seen_.low < 0 && seen_.high > 0) {
      add_condition(mark(id_) + " != 0", [id = id_](const Table& table) {
        return std::ranges::count(table[id].values, 0) == 0;
      });
    }
    if (is_size() || is_bound_by_a_rule()) return;
    // People like fives and tens, but a larger step is mostly meant.
    const std::int64_t step =
        std::accumulate(table_[id_].values.begin(), table_[id_].values.end(), std::int64_t{0},
                        [](std::int64_t one, std::int64_t other) {
                          return other == INT64_MIN ? 1 : std::gcd(one, other);
                        });
    if (step > 10 && spread_.cells >= 3 && spread_.kinds > 1) {
      add_condition(
          fmt::format("{} % {} == 0", mark(id_), step), [id = id_, step](const Table& table) {
            return std::ranges::all_of(table[id].values,
                                       [step](std::int64_t value) { return value % step == 0; });
          });
    }
    // Two numbers of one kind that stand together, such as the ends of a path.
    const std::vector<NodeId> before = table_.integers_before(id_);
    if (before.empty() || before.back() != table_[id_].parent + 1 || id_ != before.back() + 1)
      return;
    const NodeId other = before.back();
    const Range others = Spread(table_[other].values).range;
    const bool is_ordered = Link{other}.holds(table_, id_, Trait::Kind::low) ||
                            Link{other}.holds(table_, id_, Trait::Kind::high);
    if (is_ordered || others.high < seen_.low || seen_.high < others.low) return;
    add_condition(
        fmt::format("{} != {}", mark(id_), mark(other)), [id = id_, other](const Table& table) {
          return std::ranges::equal(table[id].values, table[other].values, std::not_equal_to{});
        });
  }

  const Table& table_;
  Findings& findings_;
  const NodeId id_;
  const Spread spread_{table_[id_].values};
  const Range seen_ = spread_.range;
};

}  // namespace

void add_hunches(const Table& table, Findings& findings) {
  for (NodeId id = 1; id < table.size(); ++id) {
    const Node& node = table.node(id);
    if (node.is_integer() || (node.is_string() && !node.count.is_written()))
      HunchFinder(table, findings, id).add();
  }
}

}  // namespace gauntlet::infer
