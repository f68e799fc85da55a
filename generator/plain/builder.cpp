#include "generator/plain/builder.hpp"

#include <algorithm>
#include <set>
#include <tuple>
#include <utility>

#include "generator/edit/draft.hpp"
#include "generator/edit/mend.hpp"
#include "generator/edit/roles.hpp"
#include "generator/plain/plan.hpp"
#include "reference/format/walk.hpp"

namespace gauntlet {
namespace {

constexpr Size modest_size = 10;

/// What is left of a `sum` rule's limit while its run is being made.
struct Purse {
  FieldId field = 0;
  SequenceId sequence = 0;
  Wide left = 0;
};

/// Makes values in input order. A count is drawn before the rules about its items are met, so a
/// run that cannot have that length has another, and its count is put right afterwards.
class Builder {
 public:
  Builder(const FormatPtr& format, const Style& style, Random& random, const BuildLimits& limits)
      : format_(*format),
        style_(style),
        limits_(limits),
        random_(random),
        document_(format),
        at_(format_.blank_bindings()),
        fields_(format_.fields.size()),
        lengths_(format_.sequences.size()),
        spends_early_(style.spends_early ? *style.spends_early : random.one_in(2)) {
    const std::vector<Dimension> dimensions = dimensions_of(format_);
    const FieldId chosen = dimensions.empty() ? 0 : random.pick(dimensions).field;
    for (const Dimension& dimension : dimensions) {
      fields_[dimension.field].is_capped = is_a_size(format_, dimension);
      if (is_mere_value(dimension)) continue;
      fields_[dimension.field].size = size_of(dimension, dimension.field == chosen);
    }
  }

  Document build() && {
    try {
      make_run(0);
      if (!recounted_ && !needs_mending(format_)) return std::move(document_);
      Draft draft(document_);
      mend(draft, Mending::anew, random_);
      return draft.fitted().value_or(document_);
    } catch (const IllegalInput& error) {
      if (bytes_ >= roomy_input_bytes) throw OutOfRoom(error.violation());
      throw;
    }
  }

 private:
  struct FieldState {
    std::optional<Size> size;  ///< Set for a dimension, which grows with it and has no pattern.
    std::optional<ValueSource> source;
    Column plan;          ///< For the run that is being made, if a rule called for one.
    bool in_use = false;  ///< Whether a run has been made to the length of its latest value.
    bool is_capped = false;
  };

  /// A dimension with no bearing on an input's size follows a pattern like any value.
  bool is_mere_value(const Dimension& dimension) const {
    return !is_a_size(format_, dimension) &&
           (!dimension.counted.empty() || style_.size < largest_size);
  }

  Size size_of(const Dimension& dimension, bool chosen) const {
    const bool is_outer = format_.fields[dimension.field].sequence == 0;
    const bool grows = style_.growth == Growth::all || (style_.growth == Growth::one && chosen) ||
                       style_.growth == (is_outer ? Growth::outer : Growth::inner);
    return grows ? style_.size : std::min(style_.size, modest_size);
  }

  void make_run(SequenceId id) {
    const Sequence& sequence = format_.sequences[id];
    const std::int64_t counted = sequence.length(at_);
    const std::optional<FieldId> count = adjustable_count(sequence);
    const std::int64_t fewest = count ? length_at_least(sequence, *count) : counted;
    const std::size_t purses = purses_.size();
    const std::int64_t length = lengths_[id] =
        prepare(id, std::min(counted, std::max(fewest, roomy_input_bytes)));

    std::set<Column> keys;
    std::int64_t made = 0;
    for (; made < length && (made < fewest || has_room(id)); ++made) {
      if (++bytes_ > static_cast<std::int64_t>(max_input_bytes)) refuse_count(sequence, length, 0);
      at_.indexes[id] = made + 1;
      if (!make_allowed_item(id, keys)) break;
    }
    purses_.resize(purses);
    place_marks(sequence, made);
    if (made != counted) recount(sequence, count, made - counted);
    for (const FieldId field : sequence.count.fields()) fields_[field].in_use = true;
  }

  /// The field that can still be changed to give a run another length.
  std::optional<FieldId> adjustable_count(const Sequence& sequence) const {
    const Expression& count = sequence.count;
    const bool is_shifted =
        (count.kind == Expression::Kind::add || count.kind == Expression::Kind::subtract) &&
        count.operands[1].kind == Expression::Kind::number;
    const Expression& name = is_shifted ? count.operands[0] : count;
    const auto field = static_cast<FieldId>(name.value);
    if (name.kind != Expression::Kind::field || fields_[field].in_use) return std::nullopt;
    return field;
  }

  std::int64_t length_at_least(const Sequence& sequence, FieldId count) {
    const std::int64_t least = format_.fields[count].low.evaluate(at_);
    const std::int64_t drawn = std::exchange(at_.values[count], least);
    const std::int64_t length = sequence.length(at_);
    at_.values[count] = drawn;
    return length;
  }

  void recount(const Sequence& sequence, std::optional<FieldId> count, std::int64_t change) {
    if (!count) {
      throw IllegalInput({0, "the rules do not allow for " + sequence.count_text + " items"});
    }
    document_.column(*count).back() = at_.values[*count] += change;
    recounted_ = true;
  }

  bool has_room(SequenceId id) const {
    const auto is_spent = [&](const Purse& purse) {
      const Field& field = format_.fields[purse.field];
      return format_.is_within(field.sequence, id) && purse.left < field.extent.low;
    };
    return bytes_ < roomy_input_bytes && std::none_of(purses_.begin(), purses_.end(), is_spent);
  }

  /// Chooses patterns and meets the rules that need a plan. Returns the length that they allow.
  std::int64_t prepare(SequenceId id, std::int64_t length) {
    const Sequence& sequence = format_.sequences[id];
    for (const Step& step : sequence.steps) {
      if (step.kind != Step::Kind::field) continue;
      FieldState& state = fields_[step.id];
      state.plan.clear();
      // The rows of a table, or the strings of a list, mostly share one pattern.
      if (!state.source || (sequence.kind != Sequence::Kind::branch && random_.one_in(8)))
        state.source.emplace(style_, random_);
    }
    if (const Constraint* rule = edge_rule(sequence)) {
      const Shape shape = style_.shape ? *style_.shape : static_cast<Shape>(random_.between(0, 4));
      Column& from = fields_[rule->fields[0]].plan;
      std::tie(from, fields_[rule->fields[1]].plan) =
          plan_edges(format_, sequence, {rule->low.evaluate(at_), rule->high.evaluate(at_)},
                     std::min(length, roomy_input_bytes / 8), shape, random_);
      length = std::ssize(from);
    }
    for (const Constraint& rule : sequence.constraints) {
      if (rule.kind == Constraint::Kind::sum) open_purse(id, rule);
      if (!needs_a_plan(id, rule)) continue;
      FieldState& state = fields_[rule.fields[0]];
      state.plan = plan_values(rule.kind, steady_range(format_, rule.fields[0], at_),
                               std::min(length, roomy_input_bytes / 4), *state.source, random_);
      length = std::ssize(state.plan);
    }
    return length;
  }

  bool needs_a_plan(SequenceId id, const Constraint& rule) const {
    return rule.is_an_order() ||
           (rule.kind == Constraint::Kind::distinct && rule.fields.size() == 1 &&
            format_.fields[rule.fields[0]].sequence == id && fields_[rule.fields[0]].plan.empty());
  }

  /// A sum of strings is a sum of the field that gives their length.
  void open_purse(SequenceId id, const Constraint& rule) {
    const Field& field = format_.fields[rule.fields[0]];
    const std::optional<FieldId> paid = field.kind == Field::Kind::character
                                            ? own_count(format_.sequences[field.sequence])
                                            : rule.fields[0];
    if (paid && format_.is_within(format_.fields[*paid].sequence, id)) {
      purses_.push_back({*paid, id, rule.high.evaluate(at_)});
    }
  }

  /// Draws an item again, by no pattern, while it breaks `distinct`, `different` or a condition,
  /// or looks like the end of its run.
  bool make_allowed_item(SequenceId id, std::set<Column>& keys) {
    const Sequence& sequence = format_.sequences[id];
    const auto is_checked = [&](const Constraint& rule) {
      return rule.kind == Constraint::Kind::different ||
             (rule.kind == Constraint::Kind::distinct && fields_[rule.fields[0]].plan.empty());
    };
    const auto has_condition = [&](const Step& step) {
      return step.kind == Step::Kind::field && format_.fields[step.id].condition;
    };
    if (!sequence.ending && std::ranges::none_of(sequence.steps, has_condition) &&
        std::ranges::none_of(sequence.constraints, is_checked)) {
      return make_item(sequence);
    }
    std::vector<std::size_t> sizes;
    for (FieldId field = 0; field < fields_.size(); ++field) {
      sizes.push_back(document_.column(field).size());
    }
    const auto before = std::tuple(bytes_, purses_, redrawing_);
    // Finding the last free value takes about as many draws as there are values.
    for (std::size_t draws = 0; draws < 8 * keys.size() + 16; ++draws) {
      redrawing_ = redrawing_ || draws > 0;
      const bool allowed = make_item(sequence) &&
                           !looks_like_ending(document_, sequence, sizes, at_) &&
                           std::all_of(sequence.constraints.begin(), sequence.constraints.end(),
                                       [&](const Constraint& rule) {
                                         return !is_checked(rule) || keeps(rule, sizes, keys);
                                       });
      redrawing_ = std::get<bool>(before);
      if (allowed) return true;
      std::tie(bytes_, purses_, redrawing_) = before;
      for (FieldId field = 0; field < fields_.size(); ++field) {
        document_.column(field).resize(sizes[field]);
      }
    }
    return false;
  }

  /// Whether the values beyond `sizes`, which make the latest item, keep a rule.
  bool keeps(const Constraint& rule, const std::vector<std::size_t>& sizes,
             std::set<Column>& keys) const {
    if (rule.kind == Constraint::Kind::different) {
      return at_.values[rule.fields[0]] != at_.values[rule.fields[1]];
    }
    Column key;
    for (const FieldId field : rule.fields) {
      const Column& column = document_.column(field);
      key.push_back(static_cast<std::int64_t>(field));
      key.insert(key.end(), column.data() + sizes[field], column.data() + column.size());
    }
    return keys.insert(std::move(key)).second;
  }

  /// False when no value meets the condition of a field.
  bool make_item(const Sequence& sequence) {
    for (const Step& step : sequence.steps) {
      if (step.kind == Step::Kind::sequence) make_run(step.id);
      if (step.kind == Step::Kind::text) bytes_ += std::ssize(format_.texts[step.id]) + 1;
      if (step.kind != Step::Kind::field) continue;
      std::int64_t value = draw(step.id);
      if (const Field& field = format_.fields[step.id]; field.condition) {
        const auto allowed = nearest_allowed(format_, step.id, field.range(at_), value, at_);
        if (!allowed) return false;
        value = *allowed;
      }
      at_.values[step.id] = value;
      document_.column(step.id).push_back(value);
      fields_[step.id].in_use = false;
      bytes_ += bytes_of(format_.fields[step.id], value) - 1;
      for (Purse& purse : purses_) purse.left -= purse.field == step.id ? value : 0;
    }
    return true;
  }

  std::int64_t draw(FieldId id) {
    const Field& field = format_.fields[id];
    const FieldState& state = fields_[id];
    const Column& column = document_.column(id);
    const SequenceId list = format_.list_around(field.sequence);
    const auto place = std::min<std::size_t>(at_.indexes[list] - 1, column.size());
    if (++drawn_ % values_per_report == 0 && limits_.on_work) limits_.on_work();
    Range range = affordable(id, unmarked_range(format_, id, field.range(at_)));
    if (range.empty()) return range.low;
    if (state.is_capped) range.high = range.nearest(limits_.most_count);
    if (place < state.plan.size()) return range.nearest(state.plan[place]);
    if (state.size) return draw_size(range, redrawing_ ? *state.size + modest_size : *state.size);
    if (redrawing_) return random_.between(range.low, range.high);
    // As one character among many, a space would seldom part words.
    if (field.holds_spaces() && state.source->pattern() == Pattern::uniform && random_.one_in(4)) {
      return range.nearest(field.alphabet.find(' '));
    }
    return state.source->next(state.source->window(range, 1), std::span(column).last(place),
                              lengths_[list], random_);
  }

  std::int64_t draw_size(Range range, Size size) {
    const std::int64_t reach = reach_at(size, range.size() - 1);
    if (size >= largest_size) return range.high;
    return range.low + random_.between<std::int64_t>(random_.one_in(4) ? 0 : reach / 2, reach);
  }

  /// A fair share of what each sum has left, with enough set aside for the values to come.
  Range affordable(FieldId id, Range range) const {
    for (const Purse& purse : purses_) {
      const Field& paid = format_.fields[purse.field];
      const bool is_a_factor = paid.kind == Field::Kind::derived && paid.high.names(id) &&
                               format_.fields[id].sequence == paid.sequence;
      if ((purse.field != id && !is_a_factor) || range.empty()) continue;
      Wide to_come = 0;
      for (SequenceId inner = paid.sequence; inner >= purse.sequence;
           inner = format_.sequences[inner].parent) {
        to_come += lengths_[inner] - at_.indexes[inner];
      }
      if (spends_early_ && fields_[id].size) to_come = 0;
      const std::int64_t least = is_a_factor ? paid.extent.low : range.low;
      const Wide spare = purse.left - least * (to_come + 1);
      const Wide share = least + std::min(spare, 2 * spare / (to_come + 1));
      range.high = is_a_factor ? greatest_factor(format_, paid.high, id, range, share, at_)
                               : range.nearest(share);
    }
    return range;
  }

  /// Puts each character of a `once` rule somewhere in the run just made, which has `items`.
  void place_marks(const Sequence& sequence, std::int64_t items) {
    for (const Constraint& rule : sequence.constraints) {
      if (rule.kind != Constraint::Kind::once) continue;
      Column& column = document_.column(rule.fields[0]);
      const SequenceId row = format_.fields[rule.fields[0]].sequence;
      const bool is_grid = sequence.kind == Sequence::Kind::repeat;
      const std::int64_t cells = std::min(
          std::ssize(column), is_grid ? items * format_.sequences[row].length(at_) : items);
      if (cells <= rule.high.value - rule.low.value) continue;
      for (std::int64_t mark = rule.low.value; mark <= rule.high.value;) {
        std::int64_t& cell = column.end()[-random_.between<std::int64_t>(1, cells)];
        if (cell < rule.low.value) cell = mark++;
      }
    }
  }

  const Format& format_;
  const Style& style_;
  const BuildLimits& limits_;
  Random& random_;
  Document document_;
  Bindings at_;
  std::vector<FieldState> fields_;
  std::vector<std::int64_t> lengths_;  ///< Of the latest run of each sequence.
  std::vector<Purse> purses_;
  std::int64_t bytes_ = 0;  ///< About as many as the text has so far.
  std::int64_t drawn_ = 0;
  bool spends_early_;
  bool redrawing_ = false;
  bool recounted_ = false;
};

}  // namespace

Document build_document(const FormatPtr& format, const Style& style, Random& random,
                        const BuildLimits& limits) {
  return Builder(format, style, random, limits).build();
}

}  // namespace gauntlet
