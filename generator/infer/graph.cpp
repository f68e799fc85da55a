#include "generator/infer/graph.hpp"

#include <algorithm>
#include <utility>
#include <vector>

#include "reference/format/components.hpp"

namespace gauntlet::infer {
namespace {

using Edges = std::vector<std::pair<std::int64_t, std::int64_t>>;

/// Takes away the vertices that no arrow enters, for as long as there are any.
bool is_acyclic(Edges arrows, std::int64_t vertices) {
  std::vector<int> entering(std::max<std::int64_t>(vertices, 0));
  for (const auto& arrow : arrows) ++entering[arrow.second];
  std::ranges::sort(arrows);
  std::vector<std::int64_t> taken;
  for (std::int64_t vertex = 0; vertex < vertices; ++vertex) {
    if (entering[vertex] == 0) taken.push_back(vertex);
  }
  for (std::size_t next = 0; next < taken.size(); ++next) {
    for (const auto& arrow :
         std::ranges::equal_range(arrows, taken[next], {}, &Edges::value_type::first)) {
      if (--entering[arrow.second] == 0) taken.push_back(arrow.second);
    }
  }
  return taken.size() == entering.size();
}

}  // namespace

std::optional<Graph::Shape> Graph::shape(const Table& table, Run run) const {
  const std::int64_t size = table.beside(from, run.begin, vertices);
  if (size > 2'000'000) return std::nullopt;
  Shape found{.edges = static_cast<double>(run.size()), .size = static_cast<double>(size)};
  Components parts(std::max<std::int64_t>(size, 0));
  Edges edges;
  Edges arrows;
  for (std::size_t item = run.begin; item < run.end; ++item) {
    const auto [low, high] = std::minmax(table[from].values[item], table[from + 1].values[item]);
    if (low < base || high - base >= size) return std::nullopt;
    found.has_loop |= low == high;
    parts.join(low - base, high - base);
    arrows.emplace_back(table[from].values[item] - base, table[from + 1].values[item] - base);
    edges.emplace_back(low, high);
  }
  std::ranges::sort(edges);
  found.has_twin = std::ranges::adjacent_find(edges) != edges.end();
  found.is_acyclic = is_acyclic(std::move(arrows), size);
  found.is_connected = parts.count() == 1;
  return found;
}

}  // namespace gauntlet::infer
