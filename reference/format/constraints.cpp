#include "reference/format/constraints.hpp"

#include <algorithm>
#include <compare>
#include <map>
#include <numeric>
#include <utility>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "reference/format/cells.hpp"
#include "reference/format/components.hpp"
#include "reference/text/text.hpp"

namespace gauntlet {
namespace {

using MaybeBreach = std::optional<Breach>;

class RunCheck {
 public:
  RunCheck(const Constraint& rule, const Document& document, const Layout& layout,
           SequenceId sequence, Items run, const Bindings& at)
      : rule_(rule),
        document_(document),
        format_(*document.format()),
        layout_(layout),
        sequence_(sequence),
        run_(run),
        range_{rule.low.evaluate(at), rule.high.evaluate(at)},
        first_(document.column(rule.fields.front())),
        second_(document.column(rule.fields.back())) {}

  MaybeBreach check() const {
    using enum Constraint::Kind;
    switch (rule_.kind) {
      case distinct: return repeated([&](auto one, auto other) { return compare(one, other); });
      case increasing: return out_of_order(std::less{}, "more than");
      case decreasing: return out_of_order(std::greater{}, "less than");
      case sorted: return out_of_order(std::less_equal{}, "at least");
      case nonincreasing: return out_of_order(std::greater_equal{}, "at most");
      case different: return loop();
      case simple: return loop_or_repeated_edge();
      case connected:
      case tree: return disconnection();
      case forest: return cycle();
      case acyclic: return directed_cycle();
      case sum: return excess();
      default: return miscounted_mark();
    }
  }

 private:
  Breach breach(std::size_t item, std::string_view what) const {
    return {item, fmt::format("{}; the format says {}", what, rule_.text)};
  }

  const Field& first_field() const { return format_.fields[rule_.fields.front()]; }

  /// The values that a field has in one item: one, or a string's characters.
  Items values_of(FieldId field, std::size_t item) const {
    const SequenceId home = format_.fields[field].sequence;
    return home == sequence_ ? Items{item, item + 1} : layout_.run(home, item);
  }

  /// "x is 2 and y is 3".
  std::string shown(std::size_t item) const {
    std::vector<std::string> parts;
    for (const FieldId id : rule_.fields) {
      const Field& field = format_.fields[id];
      const Items values = values_of(id, item);
      std::string text;
      for (std::size_t at = values.begin; at < values.end; ++at) {
        text += value_text(field, document_.column(id)[at]);
      }
      parts.push_back(fmt::format("{} is {}", field.name, printable_line(text, 40)));
    }
    return fmt::to_string(fmt::join(parts, " and "));
  }

  std::strong_ordering compare(std::size_t one, std::size_t other) const {
    for (const FieldId field : rule_.fields) {
      const std::int64_t* values = document_.column(field).data();
      const Items left = values_of(field, one);
      const Items right = values_of(field, other);
      if (left.size() != right.size()) return left.size() <=> right.size();
      for (std::size_t at = 0; at < left.size(); ++at) {
        const auto order = values[left.begin + at] <=> values[right.begin + at];
        if (std::is_neq(order)) return order;
      }
    }
    return std::strong_ordering::equal;
  }

  template <typename Compare>
  MaybeBreach repeated(Compare order) const {
    std::vector<std::size_t> items = run_.listed();
    std::sort(items.begin(), items.end(), [&](std::size_t one, std::size_t other) {
      const auto result = order(one, other);
      return std::is_neq(result) ? std::is_lt(result) : one < other;
    });
    std::size_t earliest = run_.end;
    for (std::size_t at = 1; at < items.size(); ++at) {
      if (items[at] < earliest && std::is_eq(order(items[at - 1], items[at]))) earliest = items[at];
    }
    if (earliest == run_.end) return std::nullopt;
    return breach(earliest, shown(earliest) + " a second time");
  }

  template <typename Order>
  MaybeBreach out_of_order(Order in_order, std::string_view relation) const {
    for (std::size_t item = run_.begin + 1; item < run_.end; ++item) {
      if (in_order(first_[item - 1], first_[item])) continue;
      return breach(item, fmt::format("{}, but must be {} the {} before it", shown(item), relation,
                                      value_text(first_field(), first_[item - 1])));
    }
    return std::nullopt;
  }

  MaybeBreach loop() const {
    for (std::size_t item = run_.begin; item < run_.end; ++item) {
      if (first_[item] == second_[item])
        return breach(item, shown(item) + ", but they must differ");
    }
    return std::nullopt;
  }

  MaybeBreach loop_or_repeated_edge() const {
    if (MaybeBreach found = loop()) return found;
    const auto edge = [&](std::size_t item) { return std::minmax(first_[item], second_[item]); };
    return repeated([&](std::size_t one, std::size_t other) { return edge(one) <=> edge(other); });
  }

  MaybeBreach disconnection() const {
    if (range_.size() > static_cast<Wide>(run_.size()) + 1) {
      return breach(run_.end, fmt::format("{} edges cannot connect the vertices {}..{}",
                                          run_.size(), range_.low, range_.high));
    }
    Components components(static_cast<std::size_t>(range_.size()));
    for (std::size_t item = run_.begin; item < run_.end; ++item) {
      if (!range_.contains(first_[item]) || !range_.contains(second_[item])) {
        return breach(item, fmt::format("{}, but the vertices are {}..{}", shown(item), range_.low,
                                        range_.high));
      }
      if (!components.join(first_[item] - range_.low, second_[item] - range_.low) &&
          rule_.kind == Constraint::Kind::tree) {
        return breach(item, shown(item) + ", which closes a cycle");
      }
    }
    if (components.count() <= 1) return std::nullopt;
    std::int64_t stray = 1;
    while (components.leader(stray) == components.leader(0)) ++stray;
    return breach(run_.end, fmt::format("no path joins vertex {} to vertex {}", range_.low,
                                        range_.low + stray));
  }

  MaybeBreach cycle() const {
    std::map<std::int64_t, std::size_t> numbers;
    const auto number = [&](std::int64_t vertex) {
      return numbers.emplace(vertex, numbers.size()).first->second;
    };
    Components components(2 * run_.size());
    for (std::size_t item = run_.begin; item < run_.end; ++item) {
      if (components.join(number(first_[item]), number(second_[item]))) continue;
      return breach(item, shown(item) + ", which closes a cycle");
    }
    return std::nullopt;
  }

  /// Walks depth first along the edges, sorted by their source, to find one that leads back.
  MaybeBreach directed_cycle() const {
    std::vector<std::pair<std::int64_t, std::size_t>> edges;
    for (std::size_t item = run_.begin; item < run_.end; ++item) {
      edges.emplace_back(first_[item], item);
    }
    std::sort(edges.begin(), edges.end());
    const auto leaves = [&](std::size_t edge, std::int64_t vertex) {
      return edge < edges.size() && edges[edge].first == vertex;
    };
    // A vertex is known by the position of its first edge.
    enum class Visit : std::uint8_t { waiting, open, closed };
    std::vector<Visit> visits(edges.size());
    std::vector<std::pair<std::size_t, std::size_t>> path;
    const auto enter = [&](std::int64_t vertex) {
      const std::size_t at =
          std::lower_bound(edges.begin(), edges.end(), std::pair{vertex, std::size_t{0}}) -
          edges.begin();
      if (!leaves(at, vertex) || visits[at] == Visit::closed) return true;
      if (std::exchange(visits[at], Visit::open) == Visit::open) return false;
      path.emplace_back(at, at);
      return true;
    };
    for (const auto& root : edges) {
      for (enter(root.first); !path.empty();) {
        const std::size_t vertex = path.back().first;
        const std::size_t edge = path.back().second++;
        if (!leaves(edge, edges[vertex].first)) {
          visits[vertex] = Visit::closed;
          path.pop_back();
        } else if (const std::size_t item = edges[edge].second; !enter(second_[item])) {
          return breach(item, shown(item) + ", which closes a cycle");
        }
      }
    }
    return std::nullopt;
  }

  MaybeBreach excess() const {
    const Field& field = first_field();
    const Items values = layout_.within(format_, field.sequence, sequence_, run_);
    const bool is_string = field.kind == Field::Kind::character;
    const Wide total = is_string ? static_cast<Wide>(values.size())
                                 : std::accumulate(first_.data() + values.begin,
                                                   first_.data() + values.end, Wide{0});
    // A limit at the end of 64 bits stands for none.
    if ((total <= range_.high || (range_.high == any_value.high && range_.low != any_value.low)) &&
        (total >= range_.low || range_.low == any_value.low)) {
      return std::nullopt;
    }
    const std::string amount = is_string || !any_value.contains(total)
                                   ? fmt::format("{}", total)
                                   : value_text(field, static_cast<std::int64_t>(total));
    return breach(run_.end, fmt::format("the {} of {} add up to {}",
                                        is_string ? "lengths" : "values", field.name, amount));
  }

  MaybeBreach miscounted_mark() const {
    const Field& field = first_field();
    const Items values = layout_.within(format_, field.sequence, sequence_, run_);
    for (std::int64_t mark = range_.low; mark <= range_.high; ++mark) {
      const auto times = std::count(first_.data() + values.begin, first_.data() + values.end, mark);
      if (times == 1) continue;
      return breach(run_.end, fmt::format("{} has '{}' {} times", field.name,
                                          value_text(field, mark), times));
    }
    return std::nullopt;
  }

  const Constraint& rule_;
  const Document& document_;
  const Format& format_;
  const Layout& layout_;
  SequenceId sequence_;
  Items run_;
  Range range_;
  const Column& first_;
  const Column& second_;
};

}  // namespace

Items Layout::within(const Format& format, SequenceId inner, SequenceId outer, Items items) const {
  if (inner == outer) return items;
  const Items parents = within(format, format.sequences[inner].parent, outer, items);
  return {starts[inner][parents.begin], starts[inner][parents.end]};
}

std::optional<Breach> find_breach(const Constraint& constraint, const Document& document,
                                  const Layout& layout, SequenceId sequence, Items run,
                                  const Bindings& at) {
  if (constraint.is_about_cells()) {
    return find_cell_breach(constraint, document, layout, sequence, run, at);
  }
  return RunCheck(constraint, document, layout, sequence, run, at).check();
}

}  // namespace gauntlet
