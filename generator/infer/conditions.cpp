#include <algorithm>
#include <array>

#include <fmt/args.h>
#include <fmt/format.h>

#include "generator/infer/link.hpp"
#include "generator/infer/spread.hpp"

// Arithmetic that the samples obey. There is always some, so each kind has its own limit on how
// easily it may hold by chance: the rarer it is as a rule, the more the samples must show.

namespace gauntlet::infer {
namespace {

/// The field itself, and then earlier ones, the nearest first.
using Operands = std::array<Wide, 4>;

struct Formula {
  std::string text;
  std::function<bool(const Operands&)> holds;
};

Wide gcd_of(Wide one, Wide other) { return calculate(Expression::Kind::gcd, one, other); }

bool is_prime(Wide value) { return calculate(Expression::Kind::prime, value, 0) != 0; }

Formula leaving(std::int64_t remainder, std::int64_t step) {
  return {fmt::format("{{0}} % {} == {}", step, remainder), [=](const Operands& v) {
            return calculate(Expression::Kind::remainder, v[0], step) == remainder;
          }};
}

class ConditionFinder {
 public:
  ConditionFinder(const Table& table, Findings& findings, NodeId id)
      : table_(table), findings_(findings), id_(id) {}

  void add() {
    if (seen_.low < 0 && seen_.high > 0)
      add({"{0} != 0", [](const Operands& v) { return v[0] != 0; }}, {id_}, 1);
    if (table_.is_count(id_)) return;
    add_step();
    if (spread_.kinds > 1) {
      add({"prime({0})", [](const Operands& v) { return is_prime(v[0]); }}, {id_}, 0.1);
      add({"2^30 % {0} == 0", [](const Operands& v) { return v[0] > 0 && (1 << 30) % v[0] == 0; }},
          {id_}, 0.05);
    }
    for (const NodeId other : table_.integers_before(id_)) {
      // A count bounds other numbers, but is seldom one of their kind.
      if (!table_.is_count(other)) add_pair(other);
    }
    add({"{2}+{1}+{0} == 100", [](const Operands& v) { return v[0] + v[1] + v[2] == 100; }},
        neighbours(3), 0.1);
    // A segment along a row or a column.
    add({"({3} == {1} or {2} == {0})",
         [](const Operands& v) { return v[3] == v[1] || v[2] == v[0]; }},
        neighbours(4), 0.2);
  }

 private:
  /// This field and those just before it. Empty unless there are so many integers in a row.
  std::vector<NodeId> neighbours(int count) const {
    std::vector<NodeId> fields;
    for (NodeId id = id_; id > id_ - count; --id) {
      if (!table_.node(id).is_integer() || table_[id].parent != table_[id_].parent) return {};
      fields.push_back(id);
    }
    return fields;
  }

  void add(const Formula& formula, const std::vector<NodeId>& fields, double most_chance) {
    const auto holds = [fields, test = formula.holds](const Table& table) {
      for (std::size_t cell = 0; cell < table[fields[0]].values.size(); ++cell) {
        Operands values{};
        for (std::size_t at = 0; at < fields.size(); ++at)
          values[at] = table.beside(fields[0], cell, fields[at]);
        if (!test(values)) return false;
      }
      return true;
    };
    if (fields.empty() || !holds(table_)) return;
    fmt::dynamic_format_arg_store<fmt::format_context> names;
    for (const NodeId field : fields) names.push_back(mark(field));
    findings_.traits.push_back(as_hunch({.node = id_,
                                         .kind = Trait::Kind::condition,
                                         .text = fmt::vformat(formula.text, names),
                                         .holds = holds},
                                        most_chance));
  }

  void add_step() {
    Wide step = 0;
    for (const std::int64_t value : table_[id_].values) step = gcd_of(step, value);
    // People like fives and tens, so those must come more often than a larger step.
    const std::int64_t kinds_needed = step > 10 ? 2 : 4;
    if (spread_.kinds == 1 && table_[id_].home == 0 && seen_.low > 2) {
      // Where there is no other value to go by, the next but one is safer than the next.
      add(leaving(seen_.low % 2, 2), {id_}, 1);
    } else if (step > 2 && step % 100 == 0 && spread_.kinds > 1) {
      add(leaving(0, 100), {id_}, 1);
    } else if (step > 2 && step < INT32_MAX && spread_.kinds >= kinds_needed &&
               spread_.cells >= 3) {
      add(leaving(0, static_cast<std::int64_t>(step)), {id_}, 1);
    }
  }

  void add_pair(NodeId other) {
    const Range others = Spread(table_[other].values).range;
    const bool is_ordered = Link{other}.holds(table_, id_, Trait::Kind::low) ||
                            Link{other}.holds(table_, id_, Trait::Kind::high);
    // Two numbers of one kind that start a line, such as the ends of a path.
    const bool are_ends = other == id_ - 1 && other == table_[id_].parent + 1 && !is_ordered &&
                          others.high >= seen_.low && seen_.high >= others.low;
    add({"{0} != {1}", [](const Operands& v) { return v[0] != v[1]; }}, {id_, other},
        are_ends ? 1 : 0.2);
    if (other != id_ - 2 || table_.node(id_ - 1).word != "/") return;
    add({"gcd({1}, {0}) == 1", [](const Operands& v) { return gcd_of(v[0], v[1]) == 1; }},
        {id_, other}, 1);
  }

  const Table& table_;
  Findings& findings_;
  const NodeId id_;
  const Spread spread_{table_[id_].values};
  const Range seen_ = spread_.range;
};

}  // namespace

void add_conditions(const Table& table, NodeId id, Findings& findings) {
  ConditionFinder(table, findings, id).add();
}

}  // namespace gauntlet::infer
