#include <algorithm>
#include <cmath>
#include <utility>

#include "generator/infer/link.hpp"
#include "generator/infer/spread.hpp"
#include "generator/infer/traits.hpp"

namespace gauntlet::infer {
namespace {

class LinkFinder {
 public:
  LinkFinder(const Table& table, const Clues& clues, Findings& findings, NodeId id)
      : table_(table), clues_(clues), findings_(findings), id_(id) {}

  void add() {
    if (cells_ == 0) return;
    const bool is_bounded = findings_.has(id_, Trait::Kind::high);
    if (!is_bounded && seen_.low >= 0 && seen_.high > 1 && !link_to_index()) link_high();
    link_low(is_bounded && clues_.statement);
  }

 private:
  /// A link that `yields` is so loose that the field keeps a constant bound as well.
  void add_link(Trait::Kind side, Link link, Width last, bool yields) {
    Trait& trait = findings_.traits.emplace_back(link.as_trait(table_, id_, side));
    trait.last = last;
    trait.yields = yields;
  }

  bool is_below(Link link) const { return link.holds(table_, id_, Trait::Kind::high); }

  /// A list of parents names an earlier item in each.
  bool link_to_index() {
    const Node& list = table_.node(home_);
    const bool may_be_parents =
        list.kind == Node::Kind::array
            ? table_.rows_around(home_) == no_node
            : list.count.offset == -1 && table_.fields_of(home_).front() == id_;
    if (!may_be_parents || cells_ < 5 || spread_.kinds < 3 ||
        2 * seen_.high < std::ranges::max(table_[home_].values)) {
      return false;
    }
    const Link link{no_node, is_below({no_node, -1}) ? -1 : 0};
    // 1 2 3 4 is how people make up any list.
    if (!is_below(link) || spread_.kinds == cells_) return false;
    add_link(Trait::Kind::high, link,
             std::min(last_width_for(std::pow(0.55, cells_)), cells_ > 20 ? far : larger), false);
    return true;
  }

  /// The fields that are never below this one, the likeliest bound first.
  std::vector<Link> upper_links() const {
    std::vector<Link> links;
    for (const NodeId other : table_.integers_before(id_)) {
      const bool is_sibling = table_[other].home == home_;
      const bool is_unrelated =
          is_sibling && table_[other].parent != table_[id_].parent && !table_.is_count(other);
      if (is_unrelated || table_.counts_cases_of(other, id_) || !is_below({other})) continue;
      const bool counts_from_zero = seen_.low == 0 && !is_sibling && is_below({other, -1});
      links.push_back({other, counts_from_zero ? -1 : 0});
    }
    std::ranges::stable_sort(links, std::greater{}, [&](Link link) {
      return link.reach(table_, id_) - (counts_own_list(link.other) ? 0.25 : 0);
    });
    return links;
  }

  void link_high() {
    bool has_outer = false;
    bool has_sibling = false;
    for (const Link link : upper_links()) {
      if (table_[link.other].home == home_) {
        has_sibling = has_sibling || link_to_sibling(link.other);
      } else if (!std::exchange(has_outer, true)) {
        link_to_outer(link);
      } else if (table_.is_count(link.other) && !counts_own_list(link.other)) {
        // Rows and columns are easily confused, so at first both bound it.
        add_link(Trait::Kind::high, link, as_sampled, true);
      }
    }
  }

  /// As in `K ≤ N`, which is so common a rule that one sample will do.
  bool link_to_sibling(NodeId other) {
    const double chance = std::pow(0.5, cells_);
    const bool are_sizes = table_.is_count(id_) && table_.is_count(other);
    if (are_sizes ? chance >= 0.1 : home_ != 0 && chance >= 0.3) return false;
    if (cells_ >= 2 && is_below({other, -1})) {
      add_link(Trait::Kind::high, {other, -1}, cells_ > 20 ? far : as_sampled, true);
    }
    add_link(Trait::Kind::high, {other}, last_width_for(home_ == 0 ? chance / 3 : chance), true);
    return true;
  }

  /// As in `1 ≤ u ≤ N`.
  void link_to_outer(Link link) {
    const double reach = link.reach(table_, id_);
    const bool is_own = counts_own_list(link.other);
    if (reach < 0.6 || (spread_.kinds < 3 && reach < 1) || is_exhausted_below(link)) {
      return add_link(Trait::Kind::high, link, reach < 0.6 && is_own ? dormant : as_sampled, true);
    }
    // Made-up values are small, and so are often no more than their own count.
    const double chance = is_own ? std::pow(0.3, table_.runs(home_).size())
                                 : std::pow(table_.is_count(link.other) ? 0.45 : 0.7, cells_);
    add_link(Trait::Kind::high, link, last_width_for(chance), false);
  }

  bool counts_own_list(NodeId other) const {
    NodeId list = home_;
    if (table_.node(list).kind == Node::Kind::alternative) list = table_[list].home;
    return table_.node(list).count.field == other;
  }

  /// Whether the values stop at one small number, however large the link is.
  bool is_exhausted_below(Link link) const {
    std::int64_t most = 0;
    for (std::size_t cell = 0; cell < table_[id_].values.size(); ++cell) {
      most = std::max(most, link.at(table_, id_, cell));
    }
    return spread_.is_exhausted() && most > seen_.high + 1;
  }

  /// The field just before this one, as in `l ≤ r`.
  void link_low(bool is_stated) {
    const NodeId before = id_ - 1;
    if (!table_.node(before).is_integer() || table_[before].parent != table_[id_].parent ||
        !Link{before}.holds(table_, id_, Trait::Kind::low)) {
      return;
    }
    const bool is_linked = std::ranges::any_of(findings_.traits, [&](const Trait& trait) {
      return trait.node == id_ && trait.kind == Trait::Kind::low && !trait.text.empty();
    });
    const bool is_described = clues_.statement && clues_.statement->describes_input;
    // Fields whose values never come near each other obey it without any rule.
    const bool overlaps = std::ranges::max(table_[before].values) >= seen_.low;
    const bool has_size = table_.is_count(id_) || table_.is_count(before);
    const double chance = has_size && cells_ < 4 ? 1 : overlaps ? std::pow(0.5, cells_) : 0.5;
    if (is_linked || (is_stated && chance > (is_described ? 0.01 : 0.15)) ||
        (home_ != 0 && cells_ < 2)) {
      return;
    }
    if (home_ != 0 && Link{before, 1}.holds(table_, id_, Trait::Kind::low)) {
      add_link(Trait::Kind::low, {before, 1},
               std::min(last_width_for(chance), cells_ > 20 ? far : rounded), true);
    }
    add_link(Trait::Kind::low, {before}, last_width_for(chance), true);
  }

  const Table& table_;
  const Clues& clues_;
  Findings& findings_;
  const NodeId id_;
  const NodeId home_ = table_[id_].home;
  const Spread spread_{table_[id_].values};
  const Range seen_ = spread_.range;
  const std::int64_t cells_ = spread_.cells;
};

}  // namespace

void add_links(const Table& table, const Clues& clues, NodeId id, Findings& findings) {
  LinkFinder(table, clues, findings, id).add();
}

}  // namespace gauntlet::infer
