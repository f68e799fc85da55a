#include <algorithm>
#include <cmath>
#include <numeric>
#include <set>

#include <fmt/format.h>

#include "generator/infer/graph.hpp"
#include "generator/infer/rule_keeper.hpp"
#include "reference/format/expression.hpp"

namespace gauntlet::infer {
namespace {

using Values = std::span<const std::int64_t>;
using Odds = std::optional<double>;

Values values_in(const Table& table, NodeId field, Run run) {
  return Values(table[field].values).subspan(run.begin, run.size());
}

/// The chance that all runs of a list obey a rule, from the chance for each.
Chance in_each_run(NodeId list, std::function<Odds(const Table&, Run)> in_one) {
  return [list, in_one = std::move(in_one)](const Table& table) -> Odds {
    double chance = 1;
    for (const Run run : table.runs(list)) {
      const Odds one = in_one(table, run);
      if (!one) return std::nullopt;
      chance *= *one;
    }
    return chance;
  };
}

/// People who make up a sample write 1 2 3 4 or 4 3 2 1, whatever the rules are.
bool is_made_up(Values values) {
  const auto goes_by = [values](int step) {
    return std::ranges::adjacent_find(
               values, [step](Wide one, Wide next) { return next != one + step; }) == values.end();
  };
  return values.size() < 12 && (goes_by(1) || goes_by(-1));
}

template <typename Order>
Chance ordered(NodeId list, NodeId field, Order order) {
  return in_each_run(list, [=](const Table& table, Run run) -> Odds {
    const Values values = values_in(table, field, run);
    double chance = 1;
    for (std::size_t item = 1, ties = 1; item < values.size(); ++item) {
      if (!order(values[item - 1], values[item])) return std::nullopt;
      ties = values[item - 1] == values[item] ? ties + 1 : 1;
      chance *= static_cast<double>(ties) / static_cast<double>(item + 1);
    }
    // Samples are often put in order for the reader's sake.
    return is_made_up(values) ? 0.7 : std::pow(chance, values.size() > 3 ? 0.8 : 0.35);
  });
}

Chance all_differ(NodeId list, const std::vector<NodeId>& fields) {
  return in_each_run(list, [=](const Table& table, Run run) -> Odds {
    std::vector<std::string> keys(run.size());
    for (const NodeId field : fields) {
      for (std::size_t item = 0; item < run.size(); ++item)
        keys[item].append(table[field].words[run.begin + item]) += ' ';
    }
    std::ranges::sort(keys);
    if (std::ranges::adjacent_find(keys) != keys.end()) return std::nullopt;
    const auto items = static_cast<double>(run.size());
    if (!table.node(fields[0]).is_integer())
      return items >= 4 ? 0.5 : items > 1 ? unlikely_rule : 1;
    double room = 1;
    for (const NodeId field : fields) {
      const auto [low, high] = std::ranges::minmax(values_in(table, field, run));
      room *= 1.5 * (static_cast<double>(high) - static_cast<double>(low) + 1);
    }
    const double chance = std::exp(-items * (items - 1) / 2 / room);
    // Points are mostly distinct by rule, and single numbers mostly by accident.
    if (items < 2) return 1;
    return fields.size() > 1 ? (items >= 4 ? std::min(chance, 0.45) : unlikely_rule)
                             : std::min(unlikely_rule, 1.3 * chance);
  });
}

Chance shaped(const Graph& graph, Odds (*of)(const Graph::Shape&)) {
  return in_each_run(graph.list, [graph, of](const Table& table, Run run) {
    const std::optional<Graph::Shape> found = graph.shape(table, run);
    return found ? of(*found) : std::nullopt;
  });
}

Odds odds_if(bool holds, double chance) { return holds ? Odds(chance) : std::nullopt; }

class ListRules {
 public:
  ListRules(const RuleKeeper& keeper, NodeId list)
      : keeper_(keeper), table_(keeper.table), list_(list) {}

  void add() const {
    const std::vector<NodeId> fields = table_.fields_of(list_);
    if (table_[list_].items.empty() || fields.empty()) return;
    const bool is_graph = std::ranges::any_of(fields, [&](NodeId id) { return add_graph(id); });
    bool has_key = is_graph;
    for (const NodeId field : fields) {
      const Node& node = table_.node(field);
      if (node.is_integer() && field > fields.front() + 1) add_hunch_of_distinct({field}, 0.3);
      if (is_graph || table_.is_count(field)) continue;
      if (node.is_string() && table_.rows_around(field) != no_node) {
        // The rows of what looks like a grid may be the words of a dictionary.
        if (!keeper_.findings.has(list_, Trait::Kind::cells) && has_letters(field))
          add_hunch_of_distinct({field});
        continue;
      }
      // A later column is seldom the key of a list.
      const bool is_key = field == fields.front();
      const bool is_permutation = node.is_integer() &&
                                  (is_key || table_[field].values.size() > 4) &&
                                  add_permutation(field);
      const bool is_strict = is_key && node.is_integer() && !is_permutation && add_order(field);
      if (node.is_integer() && !is_key && !is_permutation) add_hunch_of_order(field);
      has_key |= is_permutation || is_strict || (is_key && add_distinct({field}));
    }
    if (!is_graph && is_pair(fields.front()) && table_[list_].items.size() > 2)
      add_hunch_of_distinct({fields.front() + 1});
    if (!has_key && fields.size() <= 3 && is_pair(fields.front()))
      add_distinct({fields.front(), fields.front() + 1});
    if (!has_key && fields.size() > 2 && table_[list_].items.size() > 2)
      add_hunch_of_distinct(fields);
  }

 private:
  bool is_pair(NodeId first) const {
    const auto is_value = [&](NodeId id) {
      return id < table_.size() && table_.node(id).is_integer() && !table_.is_count(id) &&
             table_[id].parent == table_[first].parent;
    };
    return is_value(first) && is_value(first + 1);
  }

  /// `rule(x, y)` on a repeat, and `rule` alone on an array.
  Trait* add(std::string_view rule, const std::vector<NodeId>& fields, std::string_view wording,
             std::string_view broken, const Chance& chance) const {
    std::string names;
    for (const NodeId field : fields) names += (names.empty() ? "" : ", ") + mark(field);
    const bool is_array = table_.node(list_).kind == Node::Kind::array;
    return keeper_.keep({.node = list_,
                         .text = is_array ? std::string(rule) : fmt::format("{}({})", rule, names),
                         .broken = fmt::format(fmt::runtime(broken), names)},
                        wording, chance);
  }

  static bool is_kept(const Trait* trait) { return trait && trait->last != dormant; }

  bool add_distinct(const std::vector<NodeId>& fields) const {
    return is_kept(add("distinct", fields, "distinct", "{} repeats, which it does in no sample",
                       all_differ(list_, fields)));
  }

  bool add_hunch_of_distinct(const std::vector<NodeId>& fields, double most_chance = 1) const {
    Trait* rule = add("distinct", fields, "", "", all_differ(list_, fields));
    if (rule) *rule = as_hunch(*rule, most_chance);
    return rule != nullptr;
  }

  void add_hunch_of_order(NodeId field) const {
    if (Trait* rule = add("sorted", {field}, "", "", ordered(list_, field, std::less_equal{})))
      *rule = as_hunch(*rule, 0.1);
  }

  bool has_letters(NodeId field) const {
    return std::ranges::all_of(table_[field].words, [](std::string_view word) {
      return std::ranges::all_of(word, [](char one) { return 'a' <= one && one <= 'z'; });
    });
  }

  /// Whether the order that was kept is a strict one.
  bool add_order(NodeId field) const {
    const auto order = [&](std::string_view rule, auto compare) {
      Trait* trait = add(rule, {field}, "sorted", "{} is not in order, as it is in every sample",
                         ordered(list_, field, compare));
      if (trait) trait->is_hunch &= table_[field].values.size() > 2;
      return trait;
    };
    const bool rises = ordered(list_, field, std::less_equal{})(table_).has_value();
    Trait* strict = rises ? order("increasing", std::less{}) : order("decreasing", std::greater{});
    const bool is_strict = is_kept(strict) && is_called_for("distinct");
    if (strict && !is_strict) {
      // A statement that gives the order, and no more, allows equal neighbours.
      const bool is_stated = is_called_for("sorted");
      if (is_stated || table_[field].values.size() < 20)
        strict->last = std::min(strict->last, is_stated ? dormant : rounded);
      strict->wording = {};
    }
    if (strict)
      strict->broken = mark(field) + " has equal or disordered neighbours, as in no sample";
    const bool has_no_repeats = is_kept(strict);
    rises ? order("sorted", std::less_equal{}) : order("nonincreasing", std::greater_equal{});
    return has_no_repeats;
  }

  bool is_called_for(std::string_view rule) const {
    const Statement* statement = keeper_.clues.statement;
    const Stance stance = statement ? statement->stance_on(rule) : Stance::silent;
    return stance == Stance::hinted || stance == Stance::required;
  }

  void bound_by(NodeId field, int base, const std::string& size, const Trait& rule) const {
    Findings& findings = keeper_.findings;
    if (findings.has(field, Trait::Kind::high) && findings.has(field, Trait::Kind::low) &&
        std::ranges::any_of(findings.traits, [&](const Trait& trait) {
          return trait.node == field && trait.kind == Trait::Kind::high && !trait.text.empty();
        })) {
      return;
    }
    findings.add_bound(field, Trait::Kind::low, base, rule.last);
    findings.traits.push_back({.node = field,
                               .kind = Trait::Kind::high,
                               .last = rule.last,
                               .text = size + (base == 0 ? "-1" : ""),
                               .holds = rule.holds});
  }

  bool add_permutation(NodeId field) const {
    const Count& count = table_.node(list_).count;
    const std::int64_t base = std::ranges::min(table_[field].values);
    if (!count.is_written() || (base != 0 && base != 1)) return false;
    const Chance chance = in_each_run(list_, [=](const Table& table, Run run) -> Odds {
      const Values values = values_in(table, field, run);
      std::vector<std::int64_t> all(values.size());
      std::iota(all.begin(), all.end(), base);
      std::vector<std::int64_t> sorted(values.begin(), values.end());
      std::ranges::sort(sorted);
      if (sorted != all) return std::nullopt;
      return std::max(is_made_up(values) ? 0.3 : 0, std::pow(0.3, values.size() - 1));
    });
    const Trait* rule = add("distinct", {field}, "permutation",
                            "{} is no permutation, as it is in every sample", chance);
    if (!is_kept(rule)) return false;
    bound_by(field, static_cast<int>(base), count_text(count), Trait(*rule));
    return true;
  }

  /// A tree's count names its vertices. Else the first field that could is taken, as in `N M`.
  std::optional<Graph> graph_at(NodeId from) const {
    const Count& count = table_.node(list_).count;
    const bool has_zero = std::ranges::count(table_[from].values, 0) +
                              std::ranges::count(table_[from + 1].values, 0) >
                          0;
    std::optional<Graph> best;
    double best_score = 0;
    for (const NodeId vertices : table_.integers_before(list_)) {
      if (table_.counts_cases_of(vertices, list_)) continue;
      const Graph graph{list_, from, vertices, has_zero ? 0 : 1};
      if (!shaped(graph,
                  [](const Graph::Shape& shape) { return odds_if(!shape.has_loop, 1); })(table_)) {
        continue;
      }
      const double used = static_cast<double>(std::max(std::ranges::max(table_[from].values),
                                                       std::ranges::max(table_[from + 1].values)) +
                                              1 - graph.base) /
                          static_cast<double>(std::ranges::max(table_[vertices].values));
      const double score = used + (count.field != vertices ? 0 : count.offset == -1 ? 1 : -0.3);
      const bool is_sparse =
          std::ranges::max(table_[vertices].values) > 3 * std::ssize(table_[from].values) + 3;
      if (used < 0.6 || is_sparse || score <= best_score) continue;
      best = graph;
      best_score = score;
    }
    return best;
  }

  bool add_graph(NodeId from) const {
    if (table_.node(list_).kind != Node::Kind::repeat || !is_pair(from) ||
        table_[from].values.size() < 2 || table_.node(from - 1).is_integer()) {
      return false;
    }
    const std::optional<Graph> graph = graph_at(from);
    if (!graph || names_a_cell(graph->vertices)) return false;
    using Shape = Graph::Shape;
    const std::vector<NodeId> ends{from, from + 1};
    const Count& count = table_.node(list_).count;
    const Chance in_range = shaped(*graph, [](const Shape&) { return Odds(1); });
    const Trait vertices{.last = far, .holds = [in_range](const Table& table) {
                           return in_range(table).has_value();
                         }};
    for (const NodeId end : ends) {
      bound_by(end, graph->base, mark(graph->vertices), vertices);
      keeper_.findings.names.emplace(end, end == from ? "u" : "v");
    }
    const bool may_be_tree = count.field == graph->vertices && count.offset == -1;
    if (may_be_tree &&
        add("tree", ends, "tree", "the edges {} make no tree, as they do in every sample",
            shaped(*graph, [](const Shape& shape) { return odds_if(shape.is_connected, 1e-4); }))) {
      // Each edge may name a parent and its child.
      for (const NodeId end : ends) {
        if (!add_hunch_of_distinct({end}) || std::ranges::min(table_[end].values) == graph->base)
          continue;
        keeper_.findings.add_bound(end, Trait::Kind::low, graph->base + 1, dormant).is_hunch = true;
      }
      return true;
    }
    add_hunch_of_distinct({from + 1});
    add_hunch_of_distinct(ends);
    add("acyclic", ends, "acyclic", "the edges {} lead round a cycle, as in no sample",
        shaped(*graph,
               [](const Shape& shape) { return odds_if(shape.is_acyclic, unlikely_rule); }));
    add("connected", ends, "connected",
        "the edges {} leave a vertex out, which they do in no sample",
        shaped(*graph, [](const Shape& shape) { return odds_if(shape.is_connected, 0.4); }));
    add("simple", ends, "simple", "an edge {} comes twice or is a loop, as in no sample",
        shaped(*graph, [](const Shape& shape) {
          return odds_if(
              !shape.has_loop && !shape.has_twin,
              0.3 * std::exp(-shape.edges * (shape.edges - 1) / shape.size / shape.size));
        }));
    add("different", ends, is_called_for("distinct") ? "distinct" : "simple",
        "{} are equal, which they are in no sample", shaped(*graph, [](const Shape& shape) {
          return odds_if(!shape.has_loop, 0.1 * std::exp(-shape.edges / shape.size));
        }));
    return true;
  }

  /// Whether `size` is a side of a table, so that a pair is more likely a row and a column.
  bool names_a_cell(NodeId size) const {
    for (NodeId id = 1; id < list_; ++id) {
      const Node& node = table_.node(id);
      const NodeId rows =
          node.is_string() || node.kind == Node::Kind::array ? table_.rows_around(id) : no_node;
      if (rows == no_node || table_.node(rows).count.field == node.count.field) continue;
      if (node.count.field == size || table_.node(rows).count.field == size) return true;
    }
    return false;
  }

  const RuleKeeper& keeper_;
  const Table& table_;
  NodeId list_;
};

}  // namespace

void add_list_rules(const RuleKeeper& keeper, NodeId list) { ListRules(keeper, list).add(); }

}  // namespace gauntlet::infer
