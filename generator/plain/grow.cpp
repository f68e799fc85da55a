#include "generator/plain/grow.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <map>
#include <tuple>
#include <utility>

#include "generator/edit/order.hpp"
#include "generator/edit/roles.hpp"
#include "generator/plain/builder.hpp"
#include "generator/plain/plan.hpp"

namespace gauntlet {
namespace {

/// Whether each value of a field is in this order with the one before it in its run, and some is.
template <typename Order>
bool runs_keep(const Draft& draft, FieldId field, Order in_order) {
  const SequenceId sequence = draft.format().fields[field].sequence;
  const Column& column = draft.column(field);
  for (std::size_t run = 0; run < draft.layout().runs(sequence); ++run) {
    const Items items = draft.layout().run(sequence, run);
    for (std::size_t item = items.begin + 1; item < items.end; ++item) {
      if (!in_order(column[item - 1], column[item])) return false;
    }
  }
  return column.size() > draft.layout().runs(sequence);
}

bool is_periodic(const Column& column) {
  for (std::ptrdiff_t period = 2; period <= std::min<std::ptrdiff_t>(std::ssize(column) / 2, 16);
       ++period) {
    if (std::equal(column.begin() + period, column.end(), column.begin())) return true;
  }
  return false;
}

Shape shape_of(const Column& from, const Column& to, Random& random) {
  std::map<std::int64_t, std::size_t> degrees;
  std::size_t most = 0;
  for (const Column* ends : {&from, &to}) {
    for (const std::int64_t vertex : *ends) most = std::max(most, ++degrees[vertex]);
  }
  if (most <= 2) return Shape::path;
  if (2 * most > from.size()) return Shape::star;
  return random.pick(std::vector{Shape::bushy, Shape::binary, Shape::deep});
}

/// One try at growing some dimensions of a document.
class Grower {
 public:
  Grower(const Draft& small, Random& random)
      : small_(small), format_(small.format()), draft_(small), random_(random) {}

  std::optional<Document> grow(const std::vector<Dimension>& dimensions, double factor) && {
    for (const Dimension& dimension : dimensions) raise(dimension.field, factor);
    for (FieldId id = 0; id < format_.fields.size(); ++id) {
      if (!format_.fields[id].high.fields().empty() && !is_count(format_, id)) rescale(id);
    }
    std::optional<Document> large = draft_.fitted(roomy_input_bytes / 2, stretches());
    if (!large) return std::nullopt;
    draft_ = Draft(*std::move(large));
    for (FieldId id = 0; id < format_.fields.size(); ++id) keep_order(id);
    meet_order_rules(draft_);
    for (SequenceId id = 0; id < format_.sequences.size(); ++id) redraw_edges(id);
    return draft_.fitted();
  }

 private:
  void raise(FieldId field, double factor) {
    Column& counts = draft_.column(field);
    for (std::size_t item = 0; item < counts.size(); ++item) {
      const double wanted = std::max(1.0, std::ceil(static_cast<double>(counts[item]) * factor));
      counts[item] = draft_.range(field, item).nearest(static_cast<Wide>(std::min(wanted, 1e18)));
    }
  }

  /// A value keeps its place between bounds that have moved: `l: 1..N, r: l..N` spans as much.
  void rescale(FieldId field) {
    Column& values = draft_.column(field);
    for (std::size_t item = 0; item < values.size(); ++item) {
      const Range before = small_.range(field, item);
      const Range after = draft_.range(field, item);
      if (before == after || after.empty()) continue;
      const Wide above = Wide{small_.column(field)[item]} - before.low;
      const Wide scaled = calculate(Expression::Kind::multiply, above, after.size() - 1);
      values[item] = after.nearest(after.low + scaled / std::max<Wide>(1, before.size() - 1));
    }
  }

  std::vector<bool> stretches() {
    std::vector<bool> stretch(format_.sequences.size());
    std::generate(stretch.begin(), stretch.end(), [&] { return random_.one_in(2); });
    for (FieldId id = format_.fields.size(); id-- > 0;) {
      const SequenceId sequence = format_.fields[id].sequence;
      if (runs_keep(small_, id, std::equal_to{})) continue;
      if (is_periodic(small_.column(id))) stretch[sequence] = false;
      if (runs_keep(small_, id, std::less_equal{}) || runs_keep(small_, id, std::greater_equal{})) {
        stretch[sequence] = true;
      }
    }
    return stretch;
  }

  void keep_order(FieldId id) {
    if (format_.fields[id].kind != Field::Kind::number || is_count(format_, id)) return;
    if (runs_keep(small_, id, std::less{})) order_runs(draft_, id, Constraint::Kind::increasing);
    if (runs_keep(small_, id, std::greater{})) order_runs(draft_, id, Constraint::Kind::decreasing);
  }

  void redraw_edges(SequenceId id) {
    const Sequence& sequence = format_.sequences[id];
    const Constraint* rule = edge_rule(sequence);
    if (rule == nullptr) return;
    const FieldId from = rule->fields[0];
    const FieldId to = rule->fields[1];
    const Shape shape = shape_of(small_.column(from), small_.column(to), random_);
    for (std::size_t run = 0; run < draft_.layout().runs(id); ++run) {
      const Items items = draft_.layout().run(id, run);
      const Bindings at = draft_.bindings_in(sequence.parent, run);
      const auto [sources, targets] =
          plan_edges(format_, sequence, {rule->low.evaluate(at), rule->high.evaluate(at)},
                     static_cast<std::int64_t>(items.size()), shape, random_);
      const std::size_t edges = std::min(items.size(), sources.size());
      std::copy_n(sources.begin(), edges, draft_.column(from).data() + items.begin);
      std::copy_n(targets.begin(), edges, draft_.column(to).data() + items.begin);
    }
  }

  const Draft& small_;
  const Format& format_;
  Draft draft_;
  Random& random_;
};

}  // namespace

std::optional<Document> grown(const Document& document, double factor, Random& random) {
  constexpr int most_tries = 12;
  const Draft small(document);
  std::vector<Dimension> sizes = dimensions_of(small.format());
  std::erase_if(sizes, [&](const Dimension& size) { return !is_a_size(small.format(), size); });
  // The bounds of a later count may name an earlier one.
  std::ranges::sort(sizes, {}, &Dimension::field);
  for (int tries = 0; tries < most_tries && !sizes.empty(); ++tries) {
    // A rule such as a sum may leave room for one count to grow, or for less growth.
    const bool grows_all = tries % 3 == 0;
    if (grows_all && tries > 0) factor = std::sqrt(factor);
    std::optional<Document> large =
        Grower(small, random).grow(grows_all ? sizes : std::vector{random.pick(sizes)}, factor);
    if (large && *large != document && !find_violation(*large)) return large;
  }
  return std::nullopt;
}

}  // namespace gauntlet
