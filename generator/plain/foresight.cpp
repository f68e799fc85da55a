#include "generator/plain/foresight.hpp"

#include <algorithm>
#include <bit>
#include <string>

#include "generator/edit/roles.hpp"

namespace gauntlet {
namespace {

/// The bytes of one run in which each count is as near to `count` as it may be.
Wide bytes_at(const Format& format, SequenceId id, std::int64_t count, Bindings& at) {
  const Sequence& sequence = format.sequences[id];
  const std::int64_t length = at.indexes[id] = sequence.length(at);
  Wide bytes = 0;
  for (const Step& step : sequence.steps) {
    if (step.kind == Step::Kind::sequence) bytes += bytes_at(format, step.id, count, at);
    if (step.kind == Step::Kind::text) bytes += format.texts[step.id].size() + 1;
    if (step.kind != Step::Kind::field) continue;
    const Field& field = format.fields[step.id];
    const Range range = field.range(at);
    at.values[step.id] = is_count(format, step.id) ? range.nearest(count) : range.high;
    bytes += std::max(bytes_of(field, range.low), bytes_of(field, range.high));
  }
  return any_value.nearest(calculate(Expression::Kind::multiply, bytes, length));
}

/// Adds the first line of an item to `text`, with no spaces. True once that line has ended, or is
/// longer than `enough`.
bool spell(const Document& document, const Sequence& sequence,
           const std::vector<std::size_t>& sizes, const Bindings& at, std::size_t enough,
           std::string& text) {
  const Format& format = *document.format();
  for (const Step& step : sequence.steps) {
    if (step.kind == Step::Kind::end_of_line || text.size() > enough) return true;
    if (step.kind == Step::Kind::text) text += format.texts[step.id];
    if (step.kind == Step::Kind::sequence) {
      const Sequence& inner = format.sequences[step.id];
      if (inner.length(at) > 0 && spell(document, inner, sizes, at, enough, text)) return true;
    }
    if (step.kind != Step::Kind::field || !format.fields[step.id].is_written()) continue;
    const Column& column = document.column(step.id);
    for (std::size_t item = sizes[step.id]; item < column.size() && text.size() <= enough; ++item) {
      const std::string value = value_text(format.fields[step.id], column[item]);
      if (value != " ") text += value;
    }
  }
  return false;
}

}  // namespace

std::int64_t bytes_of(const Field& field, std::int64_t value) {
  if (field.kind == Field::Kind::character) return 1;
  if (field.kind == Field::Kind::word) return std::ssize(field.words[value]) + 1;
  const auto bits = std::bit_width(static_cast<std::uint64_t>(value < 0 ? ~value : value));
  return std::max<std::int64_t>(bits * 3 / 10, field.places) + 2;
}

std::int64_t roomy_count(const Format& format) {
  Bindings at = format.blank_bindings();
  std::int64_t count = 0;
  for (std::int64_t step = max_input_items; step > 0; step /= 2) {
    if (bytes_at(format, 0, count + step, at) < roomy_input_bytes) count += step;
  }
  return count;
}

std::int64_t greatest_factor(const Format& format, const Expression& term, FieldId field,
                             Range range, Wide limit, Bindings at) {
  for (const FieldId later : term.fields()) {
    if (later > field) at.values[later] = format.fields[later].extent.low;
  }
  while (range.low < range.high) {
    const std::int64_t middle = at.values[field] = range.nearest(range.low + range.size() / 2);
    range =
        term.evaluate_wide(at) <= limit ? Range{middle, range.high} : Range{range.low, middle - 1};
  }
  return range.low;
}

bool looks_like_ending(const Document& document, const Sequence& run,
                       const std::vector<std::size_t>& sizes, const Bindings& at) {
  if (!run.ending) return false;
  std::string ending = *run.ending;
  std::erase(ending, ' ');
  std::string text;
  spell(document, run, sizes, at, ending.size(), text);
  return text == ending;
}

}  // namespace gauntlet
