#include "generator/infer/traits.hpp"

#include <algorithm>
#include <set>

#include <fmt/format.h>

namespace gauntlet::infer {
namespace {

constexpr char mark_start = '\x01';
constexpr char mark_end = '\x02';

/// The names to try for a field, by the part that it plays.
std::string_view usual_names(const Table& table, NodeId id) {
  const Node& node = table.node(id);
  const Node& parent = table.node(table[id].parent);
  if (node.type == Node::Type::text) return "s t";
  if (node.is_string()) return table.rows_around(id) != no_node ? "g s t" : "s t";

  if (parent.kind == Node::Kind::array) return "a b c d e f";
  if (!table.is_count(id)) return table[id].home == 0 ? "A B C D E F" : "x y z w p q";
  for (NodeId inner = id + 1; inner < table.size() && table[id].home == 0; ++inner) {
    const bool counts_cases = table[inner].home != 0 && table.is_count(inner) &&
                              table.node(table[inner].home).count.field == id &&
                              table.node(0).parts.size() == 2 && table.fields_of(0).size() == 1;
    if (counts_cases) return "T";
  }
  return "N M K Q R";
}

}  // namespace

std::string mark(NodeId id) { return fmt::format("{}{}{}", mark_start, id, mark_end); }

std::string with_names(std::string_view text, const std::map<NodeId, std::string>& names) {
  std::string named;
  for (std::size_t at = 0; (at = text.find(mark_start)) != std::string_view::npos;) {
    named += text.substr(0, at);
    named += names.at(std::stoi(std::string(text.substr(at + 1, 4))));
    text.remove_prefix(text.find(mark_end, at) + 1);
  }
  return named += text;
}

void choose_names(const Table& table, Findings& findings) {
  std::set<std::string> taken;
  for (auto& [id, name] : findings.names) {
    while (!taken.insert(name).second) name += '2';
  }
  for (NodeId id = 1; id < table.size(); ++id) {
    if (table.node(id).kind != Node::Kind::field || findings.names.contains(id)) continue;
    const std::string_view usual = usual_names(table, id);
    const std::size_t choices = (usual.size() + 1) / 2;
    std::string name;
    for (std::size_t turn = 0; name.empty() || !taken.insert(name).second; ++turn) {
      name = usual[turn % choices * 2];
      if (turn >= choices) name += fmt::to_string(turn / choices + 1);
    }
    findings.names[id] = name;
  }
}

std::string number_text(std::int64_t digits, int places) {
  if (places > 0) {
    const std::int64_t unit = ten_to(places);
    return fmt::format("{}{}.{:0{}}", digits < 0 ? "-" : "", std::abs(digits / unit),
                       std::abs(digits % unit), places);
  }
  int zeros = 0;
  std::int64_t lead = digits;
  for (; lead != 0 && lead % 10 == 0; lead /= 10) ++zeros;
  if (zeros < 5 || std::abs(lead) > 9) return fmt::to_string(digits);
  if (std::abs(lead) > 1) return fmt::format("{}*10^{}", lead, zeros);
  return fmt::format("{}10^{}", lead < 0 ? "-" : "", zeros);
}

std::string count_text(const Count& count) {
  const std::string offset = count.offset == 0 ? "" : fmt::format("{:+}", count.offset);
  switch (count.kind) {
    case Count::Kind::scaled:
      return (count.factor == 1 ? "" : fmt::format("{}*", count.factor)) + mark(count.field) +
             offset;
    case Count::Kind::sum: return mark(count.field) + "+" + mark(count.other);
    case Count::Kind::product: return mark(count.field) + "*" + mark(count.other);
    case Count::Kind::power: return "2^" + mark(count.field) + offset;
    case Count::Kind::index: return "index";
    default: return fmt::to_string(count.offset);
  }
}

Width last_width_for(double chance) {
  if (chance > 0.5) return dormant;
  return chance > 0.1 ? as_sampled : chance > 0.03 ? rounded : chance > 0.01 ? larger : far;
}

bool Findings::has(NodeId node, Trait::Kind kind) const {
  return std::ranges::any_of(traits, [&](const Trait& trait) {
    return trait.node == node && trait.kind == kind && trait.last != dormant;
  });
}

Trait& Findings::add_bound(NodeId node, Trait::Kind side, std::int64_t value, Width last) {
  const auto holds = [node, side, value](const Table& table) {
    return std::ranges::all_of(table[node].values, [&](std::int64_t seen) {
      return side == Trait::Kind::low ? seen >= value : seen <= value;
    });
  };
  return traits.emplace_back(
      Trait{.node = node, .kind = side, .last = last, .value = value, .holds = holds});
}

}  // namespace gauntlet::infer
