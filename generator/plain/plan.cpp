#include "generator/plain/plan.hpp"

#include <algorithm>
#include <numeric>
#include <set>
#include <vector>

#include "generator/edit/order.hpp"
#include "generator/edit/roles.hpp"

namespace gauntlet {
namespace {

using PlannedEdge = std::pair<std::int64_t, std::int64_t>;

/// The earlier vertex that `vertex` hangs from, both counted from 0.
std::int64_t parent_in(Shape shape, std::int64_t vertex, Random& random) {
  switch (shape) {
    case Shape::path: return vertex - 1;
    case Shape::star: return 0;
    case Shape::binary: return (vertex - 1) / 2;
    case Shape::deep: return random.between(std::max<std::int64_t>(0, vertex - 3), vertex - 1);
    default: return random.between<std::int64_t>(0, vertex - 1);
  }
}

/// What the rules of a list of edges come to.
struct GraphRules {
  explicit GraphRules(const Sequence& sequence) {
    using enum Constraint::Kind;
    const auto has = [&](Constraint::Kind kind) { return has_rule(sequence, kind); };
    spans = has(connected) || has(tree);
    has_no_cycle = has(tree) || has(forest);
    runs_forward = has(acyclic);
    allows_loops = !has(simple) && !has(acyclic) && !has(different);
    allows_twins = !has(simple) && !has(distinct);
    has_both_ways = !has(simple) && !has(acyclic);
  }

  Wide most_edges(Wide vertices) const {
    if (has_no_cycle) return vertices - 1;
    const Wide pairs = vertices * (vertices - 1) / (has_both_ways ? 1 : 2);
    const Wide different = pairs + (allows_loops ? vertices : 0);
    return allows_twins && different > 0 ? max_input_items : different;
  }

  bool spans, has_no_cycle, runs_forward, allows_loops, allows_twins, has_both_ways;
};

/// Between vertices counted from 0. Where edges have no direction, each leads upwards.
std::vector<PlannedEdge> draw_edges(const GraphRules& rules, std::int64_t vertices,
                                    std::int64_t length, Shape shape, Random& random) {
  std::vector<PlannedEdge> edges;
  const bool has_frame = rules.spans || rules.has_no_cycle || shape != Shape::bushy;
  for (std::int64_t vertex = 1; has_frame && vertex < vertices && vertex <= length; ++vertex) {
    edges.emplace_back(parent_in(shape, vertex, random), vertex);
  }
  if (std::ssize(edges) == length) return edges;
  std::set<PlannedEdge> taken(edges.begin(), edges.end());
  while (std::ssize(edges) < length) {
    PlannedEdge edge;
    edge.first = random.between<std::int64_t>(0, vertices - 1);
    edge.second = random.between<std::int64_t>(0, vertices - 1);
    if (!rules.has_both_ways && edge.first > edge.second) std::swap(edge.first, edge.second);
    if (!rules.allows_loops && edge.first == edge.second) continue;
    if (rules.allows_twins || taken.insert(edge).second) edges.push_back(edge);
  }
  return edges;
}

void relabel(std::vector<PlannedEdge>& edges, std::int64_t vertices, Random& random) {
  Column labels(vertices);
  std::iota(labels.begin(), labels.end(), 0);
  random.shuffle(labels);
  for (auto& [from, to] : edges) std::tie(from, to) = PlannedEdge{labels[from], labels[to]};
}

}  // namespace

Column plan_values(Constraint::Kind rule, Range range, std::int64_t length,
                   const ValueSource& source, Random& random) {
  const bool strict = rule != Constraint::Kind::sorted && rule != Constraint::Kind::nonincreasing;
  if (strict || range.empty()) length = Range{0, length}.nearest(range.size());
  range = source.window(range, strict ? length : 1);
  Column drawn;
  while (std::ssize(drawn) < length) drawn.push_back(source.next(range, drawn, length, random));

  if (rule != Constraint::Kind::distinct) {
    put_in_order(drawn, range, rule);
    return drawn;
  }

  std::vector<std::size_t> places(drawn.size());
  std::iota(places.begin(), places.end(), 0);
  if (source.pattern() == Pattern::uniform) random.shuffle(places);
  make_distinct(drawn, range, std::move(places));
  return drawn;
}

std::pair<Column, Column> plan_edges(const Format& format, const Sequence& sequence, Range vertices,
                                     std::int64_t length, Shape shape, Random& random) {
  const GraphRules rules(sequence);
  const std::int64_t size = any_value.nearest(vertices.size());
  if (size == 0 || (rules.spans && size > max_input_items)) return {};
  if (rules.spans) length = std::max(length, size - 1);
  length = Range{0, length}.nearest(rules.most_edges(size));
  std::vector<PlannedEdge> edges = draw_edges(rules, size, length, shape, random);

  const std::vector<FieldId>& ends = edge_rule(sequence)->fields;
  const Field& from = format.fields[ends[0]];
  const Field& to = format.fields[ends[1]];
  const bool must_rise = to.low.names(ends[0]) || from.high.names(ends[1]);
  const bool must_fall = to.high.names(ends[0]) || from.low.names(ends[1]);
  // Bounds like 1..index hold only while the edges stay in the order in which they were made.
  if (!from.high.names_index() && !to.high.names_index() && !random.one_in(3)) {
    if (size <= 4 * length + 16) relabel(edges, size, random);
    random.shuffle(edges);
    for (PlannedEdge& edge : edges) {
      const bool may_turn = !rules.runs_forward && (rules.allows_twins || !rules.has_both_ways);
      if (may_turn && random.one_in(2)) std::swap(edge.first, edge.second);
    }
  }

  std::pair<Column, Column> columns;
  for (auto [first, second] : edges) {
    if ((must_rise && first > second) || (must_fall && first < second)) std::swap(first, second);
    columns.first.push_back(vertices.low + first);
    columns.second.push_back(vertices.low + second);
  }
  return columns;
}

}  // namespace gauntlet
