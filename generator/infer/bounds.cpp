#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "generator/infer/spread.hpp"
#include "generator/infer/traits.hpp"
#include "reference/format/expression.hpp"

namespace gauntlet::infer {
namespace {

/// A bound in each reading, from `as_sampled` on.
using Ladder = std::array<std::int64_t, unbounded - as_sampled + 1>;

/// So many samples are a test set or a generator's work, and reach the true bounds by themselves.
constexpr std::size_t ample_samples = 15;

/// The next power of ten.
std::int64_t rounded_up(std::int64_t value) {
  for (int power = 1; power <= 18; ++power) {
    if (ten_to(power) >= value) return ten_to(power);
  }
  return value;
}

class BoundFinder {
 public:
  BoundFinder(const Table& table, const Clues& clues, Findings& findings, NodeId id)
      : table_(table), clues_(clues), findings_(findings), id_(id), node_(table.node(id)) {}

  void add_constants() {
    const bool is_size =
        node_.kind != Node::Kind::field || node_.is_string() || table_.is_count(id_);

    auto [lows, highs] = is_size ? size_ladders() : value_ladders();
    if (table_.samples() >= ample_samples) {
      std::fill(lows.begin(), lows.end() - 1, lows[0]);
      std::fill(highs.begin(), highs.end() - 1, seen_.high);
    }
    add_ladder(Trait::Kind::low, lows, is_size ? 0 : -INT64_MAX);
    add_ladder(Trait::Kind::high, highs, is_size ? INT32_MAX : INT64_MAX);
    // Some problems need more than three items, though few do.
    if (table_.is_count(id_) && seen_.low > 3 && !clues_.statement) {
      findings_.add_bound(id_, Trait::Kind::low, std::min<std::int64_t>(seen_.low, 5), as_sampled)
          .binds_shrinking = false;
    }
  }

 private:
  /// An array that a program declares is the best sign of how far a number may go. 0 for none.
  std::int64_t capacity_above(std::int64_t high) const {
    std::int64_t capacity = 0;
    for (const std::int64_t declared : clues_.capacities) {
      const std::int64_t unit = rounded_up(declared + 1) / (declared < 100 ? 10 : 100);
      const std::int64_t usable = declared / unit * unit;
      if (usable >= std::max<std::int64_t>(high, 10) && (capacity == 0 || usable < capacity)) {
        capacity = usable;
      }
    }
    return capacity;
  }

  std::pair<Ladder, Ladder> size_ladders() const {
    if (node_.is_string() && seen_.size() == 1 && spread_.cells >= 2) {
      const std::int64_t same = seen_.low;
      return {{same, same, 1, 1, 1}, {same, same, 10, 50, 1000}};
    }
    const bool is_inner = table_[id_].home != 0;
    const std::int64_t low = std::min<std::int64_t>(seen_.low, node_.is_list() ? 1 : 3);
    const std::int64_t high =
        is_inner && spread_.cells >= 5
            ? seen_.high
            : std::max(seen_.high, std::clamp<std::int64_t>(seen_.low + 2, 5, 7));
    const std::int64_t one = std::min<std::int64_t>(low, 1);
    const Ladder lows{low, std::min<std::int64_t>(low, 2), one, one, one};
    for (NodeId list = id_; list < table_.size(); ++list) {
      const Count& count = table_.node(list).count;
      if (count.kind != Count::Kind::power || count.field != id_) continue;
      return {lows, {high, high, high + 1, high + 1, high + 5}};
    }
    const std::int64_t capacity = capacity_above(high);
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
    if (spread_.is_exhausted()) {
      // A few ones and twos are as likely to be an author's thrift.
      const bool may_go_on =
          high > 1 && spread_.cells < 4 * seen_.size() && table_.node(table_[id_].parent).is_list();
      return {{low, low, low, low, std::min<std::int64_t>(low, 0)},
              {high, high, high, may_go_on ? whole(10) : high, whole(100)}};
    }
    // A sample is more likely to lie near a lower bound than near an upper one.
    high = std::max(high, any_value.nearest(Wide{low} + room_needed() - 1));
    const std::int64_t round = rounded_up(std::max(high, low < -1 ? -(low + 1) : 0));
    // With no list in the input, the programs' arrays have an item for each value.
    std::int64_t built_for =
        std::max<std::int64_t>(1000, room_needed() > 0 ? capacity_above(high) : 0);
    // A program has a special case only for a value that its author expects.
    if (table_[id_].home == 0) built_for = std::max(built_for, rounded_up(clues_.largest_case));
    const Ladder highs{high, round, whole(100),
                       clues_.has_wide_integers ? billion : whole(built_for), billion};
    // A lone -1 is more likely a mark than the least of many negative values.
    if (low < -1) return {{low, -round, -highs[2], -highs[3], -billion}, highs};
    if (is_beside_a_negative()) return {{low, unit, -highs[2], -highs[3], -billion}, highs};
    return {{low, unit, unit, unit, 0}, highs};
  }

  /// The numbers of one line are often of one kind, such as coordinates or coefficients.
  bool is_beside_a_negative() const {
    const std::vector<Node>& line = table_.node(table_[id_].parent).parts;
    const auto is_value = [&](const Node& part) {
      return part.is_integer() && !table_.is_count(part.id);
    };
    const auto goes_negative = [&](const Node& part) {
      return Spread(table_[part.id].values).range.low < -1;
    };
    const auto is_alike = [&](const Node& part) {
      const Range other = Spread(table_[part.id].values).range;
      return std::max(Wide{other.high}, -Wide{other.low}) <= 10 * std::max<Wide>(seen_.high, 1);
    };
    return std::ranges::all_of(line, is_value) && std::ranges::all_of(line, is_alike) &&
           std::ranges::any_of(line, goes_negative) &&
           std::ranges::none_of(findings_.traits, [&](const Trait& trait) {
             return trait.node == id_ && trait.kind == Trait::Kind::high && !trait.text.empty() &&
                    !trait.yields;
           });
  }

  /// An input of a few numbers needs some room for each, or there is nothing to search.
  std::int64_t room_needed() const {
    std::int64_t numbers = 0;
    for (NodeId other = 1; other < table_.size(); ++other) {
      const Node& node = table_.node(other);
      if (node.is_list() || node.is_string()) return 0;
      numbers += node.kind == Node::Kind::field ? 1 : 0;
    }
    return numbers == 1 ? 12 : numbers == 2 ? 4 : numbers == 3 ? 3 : 2;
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
      if (width == cautious) continue;
      const std::int64_t rung = width == dormant ? bound : ladder[width - as_sampled];
      bound = is_low ? std::min(bound, rung) : std::max(bound, rung);
      if (fixed_until != dormant && width <= fixed_until) continue;
      Trait& trait = findings_.add_bound(id_, side, bound, static_cast<Width>(width));
      trait.yields = width <= linked_until;
      if (!trait.yields) trait.broken = broken;
    }
    findings_.add_bound(id_, side, utmost, unbounded).yields = true;
  }

  const Table& table_;
  const Clues& clues_;
  Findings& findings_;
  NodeId id_;
  const Node& node_;
  const Spread spread_{table_[id_].values};
  const Range seen_ = spread_.range;
};

}  // namespace

void add_bounds(const Table& table, const Clues& clues, Findings& findings) {
  for (NodeId id = 1; id < table.size(); ++id) {
    const Node& node = table.node(id);
    const bool is_number = node.kind == Node::Kind::field && node.type == Node::Type::number;
    if (!is_number && !((node.is_list() || node.is_string()) && !node.count.is_written())) continue;
    if (node.is_integer() && !clues.is_sketched) add_links(table, clues, id, findings);
    BoundFinder(table, clues, findings, id).add_constants();
  }
}

}  // namespace gauntlet::infer
