#include "generator/edit/order.hpp"

#include <algorithm>
#include <utility>

#include "generator/edit/roles.hpp"

namespace gauntlet {

void put_in_order(std::span<std::int64_t> values, Range range, Constraint::Kind order) {
  using enum Constraint::Kind;
  std::sort(values.begin(), values.end());
  if (order != sorted && order != nonincreasing && range.size() >= std::ssize(values)) {
    std::int64_t after = std::ssize(values);
    Wide least = range.low;
    for (std::int64_t& value : values) {
      value = static_cast<std::int64_t>(std::clamp<Wide>(value, least, range.high - --after));
      least = Wide{value} + 1;
    }
  }
  if (order == decreasing || order == nonincreasing) std::reverse(values.begin(), values.end());
}

void make_distinct(std::span<std::int64_t> values, Range range, std::vector<std::size_t> places) {
  Column ranked(values.begin(), values.end());
  put_in_order(ranked, range, Constraint::Kind::increasing);
  std::stable_sort(places.begin(), places.end(),
                   [&](std::size_t one, std::size_t other) { return values[one] < values[other]; });
  for (std::size_t rank = 0; rank < places.size(); ++rank) values[places[rank]] = ranked[rank];
}

void order_runs(Draft& draft, FieldId field, Constraint::Kind rule) {
  const SequenceId sequence = draft.format().fields[field].sequence;
  for (std::size_t run = 0; run < draft.layout().runs(sequence); ++run) {
    const Items items = draft.layout().run(sequence, run);
    if (items.size() < 2) continue;
    const Range range =
        steady_range(draft.format(), field, draft.bindings_in(sequence, items.begin));
    const auto values = std::span(draft.column(field)).subspan(items.begin, items.size());
    if (rule == Constraint::Kind::distinct) {
      make_distinct(values, range, Items{0, items.size()}.listed());
    } else {
      put_in_order(values, range, rule);
    }
  }
}

void meet_order_rules(Draft& draft) {
  const Format& format = draft.format();
  for (SequenceId id = 0; id < format.sequences.size(); ++id) {
    for (const Constraint& rule : format.sequences[id].constraints) {
      if ((rule.is_an_order() || rule.kind == Constraint::Kind::distinct) &&
          rule.fields.size() == 1 && format.fields[rule.fields[0]].sequence == id) {
        order_runs(draft, rule.fields[0], rule.kind);
      }
    }
  }
}

std::optional<Document> legal_change(std::optional<Document> result, const Document& original) {
  if (result && find_violation(*result)) {
    Draft ordered(*std::move(result));
    meet_order_rules(ordered);
    result = ordered.fitted();
    if (result && find_violation(*result)) return std::nullopt;
  }
  return result == original ? std::nullopt : result;
}

}  // namespace gauntlet
