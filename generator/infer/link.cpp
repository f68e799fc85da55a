#include "generator/infer/link.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "reference/format/expression.hpp"

namespace gauntlet::infer {

std::int64_t Link::at(const Table& table, NodeId id, std::size_t cell) const {
  return any_value.nearest(Wide{offset} + (other == no_node
                                               ? table[table[id].home].items[cell].index
                                               : table.beside(id, cell, other)));
}

bool Link::holds(const Table& table, NodeId id, Trait::Kind side) const {
  const std::vector<std::int64_t>& values = table[id].values;
  for (std::size_t cell = 0; cell < values.size(); ++cell) {
    const std::int64_t bound = at(table, id, cell);
    if (side == Trait::Kind::low ? values[cell] < bound : values[cell] > bound) return false;
  }
  return true;
}

double Link::reach(const Table& table, NodeId id) const {
  double nearest = 0;
  for (std::size_t cell = 0; cell < table[id].values.size(); ++cell) {
    nearest = std::max(nearest, static_cast<double>(table[id].values[cell]) /
                                    std::max(1.0, static_cast<double>(at(table, id, cell))));
  }
  return nearest;
}

Trait Link::as_trait(const Table& table, NodeId id, Trait::Kind side) const {
  const std::string text = (other == no_node                ? "index"
                            : table.node(other).is_string() ? "length(" + mark(other) + ")"
                                                            : mark(other)) +
                           (offset == 0 ? "" : fmt::format("{:+}", offset));
  return {
      .node = id,
      .kind = side,
      .text = text,
      .value = offset,
      .broken = fmt::format("{} is {} {}, which it is in no sample", mark(id),
                            side == Trait::Kind::low ? "below" : "above", text),
      .holds = [id, side, link = *this](const Table& later) { return link.holds(later, id, side); },
      .other = other};
}

}  // namespace gauntlet::infer
