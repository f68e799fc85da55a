#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "reference/format/constraints.hpp"
#include "reference/format/document.hpp"
#include "reference/format/format.hpp"

namespace gauntlet {

/// "in 1..A (A is 5)", "one of {L R}": what a field must be at this point.
std::string allowed_text(const Format& format, const Field& field, const Bindings& at);

/// Throws IllegalInput for a value outside its bounds, or for an input with too many items.
[[noreturn]] void refuse_value(const Format& format, FieldId id, const Bindings& at, int line);
[[noreturn]] void refuse_count(const Sequence& sequence, std::int64_t length, int line);

/// Goes through a document in input order: the one traversal behind reading, checking and printing.
///
/// `Visitor` supplies `value(field, bindings)`, `begin(sequence, length, bindings)`, `mark(step)`
/// for each other step, and `line()`. One that reads text also has `goes_on(sequence, items)` and
/// `set_count(field, items)`, for open runs. With `checks`, a broken rule throws IllegalInput.
template <typename Visitor, bool checks>
class Walk {
 public:
  /// `document` holds each value by the time that the visitor returns it.
  Walk(const Document& document, Visitor& visitor)
      : document_(document),
        format_(*document.format()),
        visitor_(visitor),
        at_(format_.blank_bindings()) {}

  void run() {
    if constexpr (checks) {
      layout_.starts.assign(format_.sequences.size(), {0});
      value_lines_.resize(format_.fields.size());
    }
    visit_run(0);
  }

 private:
  static constexpr bool reads_text = requires(Visitor visitor) { visitor.goes_on(0, 0); };

  void visit_run(SequenceId id) {
    const Sequence& sequence = format_.sequences[id];
    std::int64_t length = sequence.length(at_);
    visitor_.begin(id, length, at_);
    const bool constrained = checks && !sequence.constraints.empty();
    const std::size_t first_line = lines_.size();
    std::int64_t item = 0;
    for (; goes_on(id, item, length); ++item) {
      if (++items_ > max_input_items) refuse_count(sequence, length, visitor_.line());
      at_.indexes[id] = item + 1;
      if (item > 0) {
        for (const Step& step : sequence.separator) visitor_.mark(step);
      }
      for (const Step& step : sequence.steps) visit(step);
      if (!constrained) continue;
      for (const Constraint& constraint : sequence.constraints) {
        lines_.push_back(value_lines_[constraint.fields.back()]);
      }
    }
    if constexpr (reads_text) {
      if (sequence.is_open) close(static_cast<FieldId>(sequence.count.value), length = item);
    }
    if constexpr (checks) {
      std::vector<std::size_t>& starts = layout_.starts[id];
      const Items run{starts.back(), starts.back() + static_cast<std::size_t>(length)};
      starts.push_back(run.end);
      if (constrained) check_run(id, run, first_line);
    }
  }

  bool goes_on(SequenceId id, std::int64_t items, std::int64_t length) {
    if constexpr (reads_text) {
      const Sequence& sequence = format_.sequences[id];
      if (sequence.is_open) return items <= sequence.most_items && visitor_.goes_on(id, items);
    }
    return items < length;
  }

  void close(FieldId count, std::int64_t items) {
    visitor_.set_count(count, at_.values[count] = items);
    check_value(count);
  }

  void check_value(FieldId id) {
    const Field& field = format_.fields[id];
    const bool fits = field.range(at_).contains(at_.values[id]) &&
                      (!field.condition || field.condition->evaluate(at_) != 0);
    if (!fits && !field.is_mark(at_.values[id])) refuse_value(format_, id, at_, visitor_.line());
    value_lines_[id] = visitor_.line();
  }

  void visit(const Step& step) {
    if (step.kind == Step::Kind::field) {
      at_.values[step.id] = visitor_.value(step.id, at_);
      if constexpr (checks) check_value(step.id);
    } else if (step.kind == Step::Kind::sequence) {
      visit_run(step.id);
    } else {
      visitor_.mark(step);
    }
  }

  /// A fault of the whole run is reported at its first line.
  void check_run(SequenceId id, Items run, std::size_t first_line) {
    const std::vector<Constraint>& constraints = format_.sequences[id].constraints;
    for (std::size_t rule = 0; rule < constraints.size(); ++rule) {
      const auto breach = find_breach(constraints[rule], document_, layout_, id, run, at_);
      if (!breach) continue;
      const std::size_t item = breach->item == run.end ? 0 : breach->item - run.begin;
      const int line = run.size() == 0 ? 0 : lines_[first_line + item * constraints.size() + rule];
      throw IllegalInput({line, breach->message});
    }
    lines_.resize(first_line);
  }

  const Document& document_;
  const Format& format_;
  Visitor& visitor_;
  Bindings at_;
  Layout layout_;
  std::vector<int> value_lines_;  ///< Of the latest value of each field.
  std::vector<int> lines_;        ///< For each item and constraint of the runs that are open.
  std::int64_t items_ = 0;
};

}  // namespace gauntlet
