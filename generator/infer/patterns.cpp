#include <algorithm>
#include <cmath>
#include <set>

#include <fmt/format.h>

#include "generator/infer/rule_keeper.hpp"

namespace gauntlet::infer {
namespace {

void add_parity(const RuleKeeper& keeper, NodeId field) {
  const std::vector<std::int64_t>& values = keeper.table[field].values;
  const bool is_odd = !values.empty() && values.front() % 2 != 0;
  const char* const parity = is_odd ? "odd" : "even";
  keeper.keep(
      {.node = field,
       .kind = Trait::Kind::condition,
       .text = fmt::format("{} % 2 == {:d}", mark(field), is_odd),
       .broken = fmt::format("{} is not {}, as it is in every sample", mark(field), parity)},
      parity, [=](const Table& table) -> std::optional<double> {
        std::set<std::int64_t> kinds;
        for (const std::int64_t value : table[field].values) {
          if ((value % 2 != 0) != is_odd) return std::nullopt;
          // Round numbers are even because people like them.
          if ((value % 10 != 0 || value == 10) && kinds.size() < 64) kinds.insert(value);
        }
        const bool is_size = table[field].home == 0 || table.is_count(field);
        const double chance = 5 * std::pow(0.5, kinds.size());
        return chance <= 0.5 ? chance : is_size && kinds.size() > 1 ? unlikely_rule : 1;
      });
}

/// A statement's rule holds in every reading, once the samples leave no doubt what it is said of.
void bind_required_rules(const Statement& statement, Findings& findings) {
  for (const auto& [rule, stance] : statement.stances) {
    std::set<NodeId> nodes;
    for (const Trait& trait : findings.traits) {
      if (trait.wording == rule) nodes.insert(trait.node);
    }
    for (Trait& trait : findings.traits) {
      if (stance == Stance::required && nodes.size() == 1 && trait.wording == rule)
        trait.last = unbounded;
    }
  }
}

}  // namespace

Trait* RuleKeeper::keep(Trait trait, std::string_view wording, const Chance& chance) const {
  const std::optional<double> odds = chance(table);
  if (!odds) return nullptr;
  const Statement* statement = clues.statement;
  trait.last = last_width_for(*odds);
  trait.wording = wording;
  const Stance stance = statement ? statement->stance_on(wording) : Stance::silent;
  if (stance == Stance::waived) return nullptr;
  if (stance != Stance::silent) {
    trait.last = last_width_for(*odds / 30);
  } else if (statement && trait.kind != Trait::Kind::cells) {
    // What a statement leaves unsaid needs more from the samples.
    trait.last = last_width_for(*odds * (statement->describes_input ? 80 : 8));
  }
  if (clues.is_sketched) trait.last = dormant;
  trait.is_hunch = trait.last == dormant && *odds < 1;
  trait.holds = [chance](const Table& other) { return chance(other).has_value(); };
  return &findings.traits.emplace_back(std::move(trait));
}

void add_patterns(const Table& table, const Clues& clues, Findings& findings) {
  const RuleKeeper keeper{table, clues, findings};
  for (NodeId id = 1; id < table.size(); ++id) {
    if (table.node(id).kind == Node::Kind::field) add_cell_rules(keeper, id);
    if (table.node(id).is_integer()) add_parity(keeper, id);
  }
  for (NodeId id = 1; id < table.size(); ++id) {
    const Node& node = table.node(id);
    const NodeId rows = node.kind == Node::Kind::array ? table.rows_around(id) : no_node;
    if (!node.is_list() || clues.is_sketched || findings.has(rows, Trait::Kind::cells)) continue;
    const std::size_t known = findings.traits.size();
    add_list_rules(keeper, id);
    // Test cases have nothing to do with each other.
    for (Trait& trait : std::span(findings.traits).subspan(known))
      trait.is_hunch &= node.parts.size() == 1;
  }
  if (clues.statement && !clues.is_sketched) bind_required_rules(*clues.statement, findings);
}

}  // namespace gauntlet::infer
