#include <algorithm>
#include <cmath>
#include <set>
#include <utility>

#include <fmt/format.h>

#include "generator/infer/traits.hpp"
#include "reference/format/expression.hpp"

namespace gauntlet::infer {
namespace {

/// A bound in each reading, from `as_sampled` on.
using Ladder = std::array<std::int64_t, unbounded>;

/// So many samples are a test set or a generator's work, and reach the true bounds by themselves.
constexpr std::size_t ample_samples = 15;

/// The next power of ten.
std::int64_t rounded_up(std::int64_t value) {
  for (int power = 1; power <= 18; ++power) {
    if (ten_to(power) >= value) return ten_to(power);
  }
  return value;
}

/// A bound that is another field, or the number of the item, plus `offset`.
struct Link {
  NodeId other = no_node;
  int offset = 0;

  std::int64_t at(const Table& table, NodeId id, std::size_t cell) const {
    return any_value.nearest(Wide{offset} + (other == no_node
                                                 ? table[table[id].home].items[cell].index
                                                 : table.beside(id, cell, other)));
  }

  bool holds(const Table& table, NodeId id, Trait::Kind side) const {
    const std::vector<std::int64_t>& values = table[id].values;
    for (std::size_t cell = 0; cell < values.size(); ++cell) {
      const std::int64_t bound = at(table, id, cell);
      if (side == Trait::Kind::low ? values[cell] < bound : values[cell] > bound) return false;
    }
    return true;
  }

  /// How near the values come to it, as an upper bound: 1 if one reaches it.
  double reach(const Table& table, NodeId id) const {
    double nearest = 0;
    for (std::size_t cell = 0; cell < table[id].values.size(); ++cell) {
      nearest = std::max(nearest, static_cast<double>(table[id].values[cell]) /
                                      std::max(1.0, static_cast<double>(at(table, id, cell))));
    }
    return nearest;
  }
};

class BoundFinder {
 public:
  BoundFinder(const Table& table, const Clues& clues, Findings& findings, NodeId id)
      : table_(table), clues_(clues), findings_(findings), id_(id), node_(table.node(id)) {
    const std::vector<std::int64_t>& values = table[id].values;
    cells_ = std::ssize(values);
    if (cells_ > 0) seen_ = {std::ranges::min(values), std::ranges::max(values)};
    std::set<std::int64_t> kinds;
    for (auto value = values.begin(); value != values.end() && kinds.size() < 100; ++value) {
      kinds.insert(*value);
    }
    kinds_ = std::ssize(kinds);
  }

  void add_links() {
    if (!node_.is_integer() || cells_ == 0 || clues_.is_sketched) return;
    const bool is_stated = findings_.has(id_, Trait::Kind::high);
    if (!is_stated && seen_.low >= 0 && seen_.high > 1) link_high();
    link_low(is_stated && clues_.statement);
  }

  void add_constants() {
    const bool is_size =
        node_.kind != Node::Kind::field || node_.is_string() || table_.is_count(id_);
    const bool is_stated = std::ranges::any_of(findings_.traits, [&](const Trait& trait) {
      return trait.node == id_ && trait.kind == Trait::Kind::low && trait.last == unbounded;
    });
    auto [lows, highs] = is_size ? size_ladders() : value_ladders();
    if (table_.samples() >= ample_samples) {
      std::fill(lows.begin(), lows.end() - 1, lows[0]);
      std::fill(highs.begin(), highs.end() - 1, highs[0]);
    }
    add_ladder(Trait::Kind::low, lows, is_size ? 0 : -INT64_MAX);
    add_ladder(Trait::Kind::high, highs, is_size ? INT32_MAX : INT64_MAX);
    // Some problems need more than three items, though few do.
    if (table_.is_count(id_) && seen_.low > 3 && !is_stated) {
      findings_.add_bound(id_, Trait::Kind::low, std::min<std::int64_t>(seen_.low, 5), as_sampled)
          .binds_shrinking = false;
    }
  }

 private:
  /// Whether the samples seem to show all values that there are, as for a flag or a digit.
  bool is_exhausted() const {
    const Wide span = seen_.size();
    if (span == 1) return cells_ >= 4;
    return span <= 10 && cells_ >= (seen_.high <= 2 ? 3 : 4 * span);
  }

  std::pair<Ladder, Ladder> size_ladders() const {
    const bool is_inner = table_[id_].home != 0;
    const std::int64_t least = node_.kind == Node::Kind::field && !node_.is_string() ? 3 : 1;
    const std::int64_t low = std::min(seen_.low, node_.is_string() ? 3 : least);
    const std::int64_t high =
        is_inner && cells_ >= 5
            ? seen_.high
            : std::max(seen_.high, std::clamp<std::int64_t>(seen_.low + 2, 5, 7));
    const std::int64_t one = std::min<std::int64_t>(low, 1);
    const Ladder lows{low, std::min<std::int64_t>(low, 2), one, one, one};
    for (NodeId list = id_; list < table_.size(); ++list) {
      const Count& count = table_.node(list).count;
      if (count.kind != Count::Kind::power || count.field != id_) continue;
      return {lows, {high, high, high + 1, high + 1, high + 5}};
    }
    // An array that a program declares is the best sign of how long a list may be.
    std::int64_t capacity = 0;
    for (const std::int64_t declared : clues_.capacities) {
      const std::int64_t unit = rounded_up(declared + 1) / (declared < 100 ? 10 : 100);
      const std::int64_t usable = declared / unit * unit;
      if (usable >= std::max<std::int64_t>(high, 10) && (capacity == 0 || usable < capacity)) {
        capacity = usable;
      }
    }
    const std::int64_t fair = capacity == 0 ? 50 : std::min<std::int64_t>(capacity, 100);
    return {lows, {high, 10, fair, std::min<std::int64_t>(capacity, 200'000), 1000}};
  }

  std::pair<Ladder, Ladder> value_ladders() const {
    const std::int64_t unit = ten_to(node_.places);
    const auto whole = [unit](std::int64_t value) { return any_value.nearest(Wide{value} * unit); };
    auto [low, high] = seen_;
    if (node_.width > 0) {
      const std::int64_t top =
          high <= 23 && table_.node(id_ + 1 < table_.size() ? id_ + 1 : 0).word == ":" ? 23
          : table_.node(id_ - 1).word == ":" && high <= 59                             ? 59
                                                                                       : high;
      return {{low, std::min<std::int64_t>(low, top == high ? 1 : 0), 0, 0, 0},
              {high, top, top, top, 99}};
    }
    const std::int64_t billion = whole(node_.places > 6 ? 1000 : 1'000'000'000);
    if (is_exhausted()) {
      return {{low, low, low, low, std::min<std::int64_t>(low, 0)},
              {high, high, high, high, whole(100)}};
    }
    // A sample is more likely to lie near a lower bound than near an upper one.
    high = std::max(high, any_value.nearest(Wide{low} + room_needed() - 1));
    const std::int64_t round = rounded_up(std::max(high, low < -1 ? -(low + 1) : 0));
    const Ladder highs{high, round, whole(100), clues_.has_wide_integers ? billion : whole(1000),
                       billion};
    // A lone -1 is more likely a mark than the least of many negative values.
    if (low < -1) return {{low, -round, -highs[2], -highs[3], -billion}, highs};
    return {{low, unit, unit, unit, 0}, highs};
  }

  /// An input of a few numbers needs some room for each, or there is nothing to search.
  std::int64_t room_needed() const {
    std::int64_t numbers = 0;
    for (NodeId other = 1; other < table_.size(); ++other) {
      const Node& node = table_.node(other);
      if (node.is_list() || node.is_string()) return 0;
      numbers += node.kind == Node::Kind::field ? 1 : 0;
    }
    return numbers == 1 ? 10 : numbers == 2 ? 4 : numbers == 3 ? 3 : 2;
  }

  /// "N", "the length of s".
  std::string subject() const {
    if (node_.kind == Node::Kind::repeat) return "the number of rounds";
    if (node_.kind == Node::Kind::array) return "the length of " + mark(id_ + 1);
    return (node_.is_string() ? "the length of " : "") + mark(id_);
  }

  void add_ladder(Trait::Kind side, const Ladder& ladder, std::int64_t utmost) {
    const bool is_low = side == Trait::Kind::low;
    int linked_until = -1;
    int fixed_until = dormant;
    for (const Trait& trait : findings_.traits) {
      if (trait.node != id_ || trait.kind != side) continue;
      if (trait.text.empty()) fixed_until = std::max<int>(fixed_until, trait.last);
      if (!trait.text.empty() && !trait.yields)
        linked_until = std::max<int>(linked_until, trait.last);
    }
    if (fixed_until == unbounded) return;
    const std::string broken = fmt::format(
        "{} is {} {}, the {} in any sample", subject(), is_low ? "below" : "above",
        number_text(is_low ? seen_.low : seen_.high, node_.places), is_low ? "least" : "most");
    std::int64_t bound = is_low ? seen_.low : seen_.high;
    for (int width = dormant; width <= unbounded; ++width) {
      const std::int64_t rung = width == dormant ? bound : ladder[width - 1];
      bound = is_low ? std::min(bound, rung) : std::max(bound, rung);
      if (fixed_until != dormant && width <= fixed_until) continue;
      Trait& trait = findings_.add_bound(id_, side, bound, static_cast<Width>(width));
      trait.yields = width <= linked_until;
      if (!trait.yields) trait.broken = broken;
    }
    findings_.add_bound(id_, side, utmost, unbounded).yields = true;
  }

  /// A link that `yields` is so loose that the field keeps a constant bound as well.
  void add_link(Trait::Kind side, Link link, Width last, bool yields) {
    const std::string text = (link.other == no_node ? "index" : mark(link.other)) +
                             (link.offset == 0 ? "" : fmt::format("{:+}", link.offset));
    findings_.traits.push_back(
        {id_, side, last, text, link.offset, yields,
         fmt::format("{} is {} {}, which it is in no sample", mark(id_),
                     side == Trait::Kind::low ? "below" : "above", text),
         [id = id_, side, link](const Table& table) { return link.holds(table, id, side); },
         link.other});
  }

  /// The tightest field that bounds this one, such as the N of `1 ≤ u ≤ N` or of `K ≤ N`.
  void link_high() {
    const NodeId home = table_[id_].home;
    const bool is_listed = table_.node(home).kind == Node::Kind::array || !table_.is_count(id_);
    std::vector<std::pair<double, Link>> links;
    for (const NodeId other : table_.integers_before(id_)) {
      const bool is_sibling = table_[other].home == home;
      Link link{other};
      const bool is_unrelated =
          is_sibling && table_[other].parent != table_[id_].parent && !table_.is_count(other);
      if (is_unrelated || counts_cases(other) || !link.holds(table_, id_, Trait::Kind::high))
        continue;
      const Link strict{other, -1};
      if (seen_.low == 0 && !is_sibling && strict.holds(table_, id_, Trait::Kind::high))
        link = strict;
      links.emplace_back(link.reach(table_, id_) - (is_sibling && home != 0  ? 1
                                                    : counts_own_list(other) ? 0.25
                                                                             : 0),
                         link);
    }
    if (table_.node(home).is_list() && is_listed && cells_ >= 5 && kinds_ >= 3 &&
        table_.fields_of(home).front() == id_ &&
        (table_.node(home).kind == Node::Kind::array ? table_.rows_around(home) == no_node
                                                     : table_.node(home).count.offset == -1) &&
        2 * seen_.high >= std::ranges::max(table_[home].values)) {
      for (const int offset : {-1, 0}) {
        if (!Link{no_node, offset}.holds(table_, id_, Trait::Kind::high)) continue;
        const bool is_lazy = kinds_ == cells_;  // 1 2 3 4 is how people make up a list.
        add_link(Trait::Kind::high, {no_node, offset},
                 is_lazy ? as_sampled : last_width_for(std::pow(0.55, cells_)), is_lazy);
        if (!is_lazy) return;
        break;
      }
    }
    std::ranges::stable_sort(links, std::greater{}, &std::pair<double, Link>::first);
    bool has_outer = false;
    bool has_sibling = false;
    for (const auto& [score, link] : links) {
      if (table_[link.other].home == home) {
        const double chance = std::pow(0.5, cells_);
        const bool are_sizes = table_.is_count(id_) && table_.is_count(link.other);
        if (((home == 0 && !are_sizes) || chance < (are_sizes ? 0.1 : 0.3)) &&
            !std::exchange(has_sibling, true)) {
          if (const Link strict{link.other, -1};
              cells_ >= 2 && strict.holds(table_, id_, Trait::Kind::high)) {
            add_link(Trait::Kind::high, strict, cells_ > 20 ? far : as_sampled, true);
          }
          add_link(Trait::Kind::high, link, last_width_for(home == 0 ? chance / 3 : chance), true);
        }
      } else if (!has_outer) {
        const double reach = link.reach(table_, id_);
        const bool is_tight =
            reach >= 0.6 && (kinds_ >= 3 || reach == 1) && !is_exhausted_below(link);
        // Made-up values are small, and so are often no more than their own count.
        const double chance = counts_own_list(link.other) ? std::pow(0.3, table_.runs(home).size())
                                                          : std::pow(0.45, cells_);
        const bool is_plausible = reach >= 0.6 || !counts_own_list(link.other);
        add_link(Trait::Kind::high, link,
                 is_tight       ? last_width_for(chance)
                 : is_plausible ? as_sampled
                                : dormant,
                 !is_tight);
        has_outer = true;
      } else if (table_.is_count(link.other) && !counts_own_list(link.other)) {
        // Rows and columns are easily confused, so at first both bound it.
        add_link(Trait::Kind::high, link, as_sampled, true);
      }
    }
  }

  bool counts_own_list(NodeId other) const {
    NodeId list = table_[id_].home;
    if (table_.node(list).kind == Node::Kind::alternative) list = table_[list].home;
    return table_.node(list).count.field == other;
  }

  /// Whether `other` is the number of test cases that this field lies in.
  bool counts_cases(NodeId other) const {
    for (NodeId block = table_[id_].home; block != 0; block = table_[block].home) {
      if (table_.node(block).count.field == other && table_.node(block).parts.size() > 1)
        return true;
    }
    return false;
  }

  /// Whether the values stop at one small number, however large the link is.
  bool is_exhausted_below(Link link) const {
    std::int64_t most = 0;
    for (std::size_t cell = 0; cell < table_[id_].values.size(); ++cell) {
      most = std::max(most, link.at(table_, id_, cell));
    }
    return is_exhausted() && most > seen_.high + 1;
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
        (table_[id_].home != 0 && cells_ < 2)) {
      return;
    }
    if (table_[id_].home != 0 && Link{before, 1}.holds(table_, id_, Trait::Kind::low)) {
      add_link(Trait::Kind::low, {before, 1},
               std::min(last_width_for(chance), cells_ > 20 ? far : rounded), true);
    }
    add_link(Trait::Kind::low, {before}, last_width_for(chance), true);
  }

  const Table& table_;
  const Clues& clues_;
  Findings& findings_;
  NodeId id_;
  const Node& node_;
  Range seen_{1, 1};
  std::int64_t cells_ = 0;
  std::int64_t kinds_ = 0;  ///< How many different values there are, up to 100.
};

}  // namespace

void add_bounds(const Table& table, const Clues& clues, Findings& findings) {
  for (NodeId id = 1; id < table.size(); ++id) {
    const Node& node = table.node(id);
    const bool is_number = node.kind == Node::Kind::field && node.type == Node::Type::number;
    if (!is_number && !((node.is_list() || node.is_string()) && !node.count.is_written())) continue;
    BoundFinder finder(table, clues, findings, id);
    finder.add_links();
    finder.add_constants();
  }
}

}  // namespace gauntlet::infer
