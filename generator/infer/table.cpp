#include "generator/infer/table.hpp"

#include <algorithm>

#include "reference/format/expression.hpp"

namespace gauntlet::infer {

std::optional<Table> Table::of(const Node& root, std::span<const Sample> samples) {
  Table table;
  table.list(root, no_node, no_node);
  if (table.size() > most_nodes) return std::nullopt;
  for (const Sample& sample : samples) {
    Cursor at{&sample};
    table.seen_[0].items.push_back({0, 1});
    if (!Reader(&table).read(root, at) || !at.at_end()) return std::nullopt;
  }
  return table;
}

void Table::list(const Node& node, NodeId parent, NodeId home) {
  seen_.push_back({&node, parent, home});
  for (const Node& part : node.parts) list(part, node.id, node.is_block() ? node.id : home);
}

void Table::begin_item(NodeId block, std::int64_t index) {
  const std::size_t outer = seen_[seen_[block].home].items.size() - 1;
  seen_[block].items.push_back(
      {static_cast<std::uint32_t>(outer), static_cast<std::uint32_t>(index)});
}

void Table::add(const Node& field, std::string_view word) {
  std::int64_t value = std::ssize(word);
  if (field.type == Node::Type::number) {
    const Number number = number_in(word).value_or(Number{});
    value = any_value.nearest(Wide{number.digits} * ten_to(field.places - number.places));
  }
  seen_[field.id].words.push_back(word);
  seen_[field.id].values.push_back(value);
}

std::int64_t Table::beside(NodeId id, std::size_t cell, NodeId other) const {
  for (NodeId block = seen_[id].home; block != seen_[other].home; block = seen_[block].home) {
    cell = seen_[block].items[cell].outer;
  }
  return seen_[other].values[cell];
}

bool Table::is_in_sight(NodeId other, NodeId id) const {
  NodeId block = seen_[id].home;
  while (block != no_node && block != seen_[other].home) block = seen_[block].home;
  return other < id && block != no_node;
}

std::vector<NodeId> Table::integers_before(NodeId id) const {
  std::vector<NodeId> found;
  for (NodeId other = 1; other < id; ++other) {
    if (node(other).is_integer() && is_in_sight(other, id)) found.push_back(other);
  }
  return found;
}

std::vector<NodeId> Table::fields_of(NodeId block) const {
  std::vector<NodeId> found;
  for (NodeId id = block + 1; id < size(); ++id) {
    if (node(id).kind == Node::Kind::field && seen_[id].home == block) found.push_back(id);
  }
  return found;
}

std::vector<Run> Table::runs(NodeId block) const {
  std::vector<Run> found;
  const std::vector<Seen::Item>& items = seen_[block].items;
  for (std::size_t item = 0; item < items.size(); ++item) {
    if (items[item].index == 1) found.push_back({item, item});
    ++found.back().end;
  }
  return found;
}

bool Table::is_count(NodeId id) const {
  return std::any_of(seen_.begin(), seen_.end(), [id](const Seen& seen) {
    return seen.node->count.field == id || seen.node->count.other == id;
  });
}

bool Table::counts_cases_of(NodeId other, NodeId id) const {
  for (NodeId block = seen_[id].home; block != 0; block = seen_[block].home) {
    if (node(block).count.field == other && node(block).parts.size() > 1) return true;
  }
  return false;
}

NodeId Table::rows_around(NodeId id) const {
  const NodeId line = seen_[id].parent;
  const NodeId repeat = seen_[line].parent;
  if (node(line).kind != Node::Kind::line || node(line).parts.size() != 1) return no_node;
  const Count& width = node(id).count;
  const bool is_steady = width.is_written() && width.kind != Count::Kind::index;
  const Node& rows = node(repeat);
  return rows.kind == Node::Kind::repeat && rows.parts.size() == 1 && rows.count.is_written() &&
                 is_steady
             ? repeat
             : no_node;
}

}  // namespace gauntlet::infer
