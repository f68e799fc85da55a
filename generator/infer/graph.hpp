#pragma once

#include <optional>

#include "generator/infer/table.hpp"

namespace gauntlet::infer {

/// Two fields that may be the ends of edges between `vertices` things, numbered from `base`.
struct Graph {
  NodeId list = no_node;
  NodeId from = no_node;
  NodeId vertices = no_node;
  int base = 1;

  struct Shape {
    bool has_loop = false;
    bool has_twin = false;
    bool is_acyclic = false;  ///< Each edge taken from its first end to its second.
    bool is_connected = false;
    double edges = 0;
    double size = 0;
  };

  /// Of one list of edges. Nothing if an end is no vertex, or there are millions of those.
  std::optional<Shape> shape(const Table& table, Run run) const;
};

}  // namespace gauntlet::infer
