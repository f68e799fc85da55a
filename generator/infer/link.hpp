#pragma once

#include "generator/infer/traits.hpp"

namespace gauntlet::infer {

/// A bound that is another field, or the number of the item, plus `offset`.
struct Link {
  NodeId other = no_node;
  int offset = 0;

  /// Its value beside value `cell` of `id`.
  std::int64_t at(const Table& table, NodeId id, std::size_t cell) const;
  bool holds(const Table& table, NodeId id, Trait::Kind side) const;
  /// How near the values come to it, as an upper bound: 1 if one reaches it.
  double reach(const Table& table, NodeId id) const;

  Trait as_trait(const Table& table, NodeId id, Trait::Kind side) const;
};

}  // namespace gauntlet::infer
