#include "generator/edit/roles.hpp"

#include <algorithm>

namespace gauntlet {
namespace {

/// What an expression comes to when a field is `value` and every index is too.
std::int64_t probed(const Format& format, const Expression& expression, FieldId field,
                    std::int64_t value) {
  Bindings at = format.blank_bindings();
  for (FieldId id = 0; id < format.fields.size(); ++id) {
    at.values[id] = format.fields[id].extent.high;
  }
  at.values[field] = value;
  std::fill(at.indexes.begin(), at.indexes.end(), value);
  return expression.evaluate(at);
}

/// The `c` of an expression that goes as `field + c` or `index + c`.
std::optional<Wide> offset_from(const Format& format, const Expression& expression, FieldId field) {
  const Wide offset = Wide{probed(format, expression, field, 2)} - 2;
  if (probed(format, expression, field, 3) != offset + 3) return std::nullopt;
  return offset;
}

bool is_counted_by(const Sequence& sequence, FieldId field) {
  return sequence.kind != Sequence::Kind::branch && sequence.count.names(field);
}

void add_if_reference(const Format& format, FieldId id, Dimension& dimension) {
  const Field& field = format.fields[id];
  if (field.kind != Field::Kind::number || field.places > 0 || is_count(format, id)) return;
  const Expression& count = format.sequences[field.sequence].count;
  // A bound like 1..index, in a list of the things themselves, names an earlier one: a parent.
  const bool names_earlier = field.high.names_index() && count.names(dimension.field);
  if (!names_earlier && !field.high.names(dimension.field)) return;
  const auto offset = offset_from(format, field.high, dimension.field);
  if (!offset) return;
  dimension.references.push_back(id);
  const bool from_zero =
      names_earlier ? *offset + offset_from(format, count, dimension.field).value_or(0) < -1
                    : *offset < 0;
  if (from_zero && field.extent.low <= 0) dimension.first_label = 0;
}

int depth_of(const Format& format, SequenceId sequence) {
  return sequence == 0 ? 0 : 1 + depth_of(format, format.sequences[sequence].parent);
}

}  // namespace

std::vector<Dimension> dimensions_of(const Format& format) {
  std::vector<Dimension> dimensions;
  for (FieldId id = format.fields.size(); id-- > 0;) {
    Dimension dimension{.field = id};
    for (SequenceId sequence = 0; sequence < format.sequences.size(); ++sequence) {
      if (is_counted_by(format.sequences[sequence], id)) dimension.counted.push_back(sequence);
    }
    for (FieldId later = id + 1; later < format.fields.size(); ++later) {
      add_if_reference(format, later, dimension);
    }
    if (!dimension.counted.empty() || !dimension.references.empty()) {
      dimensions.push_back(std::move(dimension));
    }
  }
  const auto depth = [&](const Dimension& dimension) {
    return depth_of(format, format.fields[dimension.field].sequence);
  };
  std::stable_sort(dimensions.begin(), dimensions.end(),
                   [&](const auto& one, const auto& other) { return depth(one) < depth(other); });
  return dimensions;
}

bool is_a_size(const Format& format, const Dimension& dimension) {
  const Field& field = format.fields[dimension.field];
  if (dimension.counted.empty()) return field.extent.high <= 10'000'000;
  return field.sequence == 0 || field.extent.high > 4;
}

bool is_count(const Format& format, FieldId field) {
  return std::any_of(format.sequences.begin(), format.sequences.end(),
                     [&](const Sequence& sequence) { return is_counted_by(sequence, field); });
}

std::optional<FieldId> own_count(const Sequence& sequence) {
  if (sequence.count.kind != Expression::Kind::field) return std::nullopt;
  return static_cast<FieldId>(sequence.count.value);
}

const Constraint* edge_rule(const Sequence& sequence) {
  for (const Constraint& rule : sequence.constraints) {
    if (rule.is_about_edges()) return &rule;
  }
  return nullptr;
}

Range unmarked_range(const Format& format, FieldId field, Range range) {
  if (const Field& marked = format.fields[field]; !marked.marks.empty()) {
    return {std::max(range.low, marked.extent.low), std::min(range.high, marked.extent.high)};
  }
  if (format.fields[field].kind != Field::Kind::character) return range;
  const Sequence& string = format.sequences[format.fields[field].sequence];
  for (const Sequence* sequence : {&string, &format.sequences[string.parent]}) {
    for (const Constraint& rule : sequence->constraints) {
      if (rule.kind == Constraint::Kind::once && rule.fields[0] == field) {
        range.high = rule.low.value - 1;
      }
    }
  }
  return range;
}

Range steady_range(const Format& format, FieldId id, const Bindings& at) {
  const Field& field = format.fields[id];
  const auto steady = [&](const Expression& bound, std::int64_t widest) {
    const std::vector<FieldId> named = bound.fields();
    const bool varies = bound.names_index() || std::any_of(named.begin(), named.end(), [&](auto f) {
                          return format.fields[f].sequence == field.sequence;
                        });
    return varies ? widest : bound.evaluate(at);
  };
  return {steady(field.low, field.extent.low), steady(field.high, field.extent.high)};
}

bool has_rule(const Sequence& sequence, Constraint::Kind kind) {
  return std::any_of(sequence.constraints.begin(), sequence.constraints.end(),
                     [&](const Constraint& rule) { return rule.kind == kind; });
}

}  // namespace gauntlet
