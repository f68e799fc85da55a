#include "reference/format/cells.hpp"

#include <algorithm>
#include <unordered_set>

#include <fmt/format.h>

#include "reference/text/text.hpp"

namespace gauntlet {
namespace {

/// A cell that breaks a rule, or the end of the cells when they do so together.
struct CellFault {
  std::size_t cell = 0;
  std::string what;
};

class CellCheck {
 public:
  CellCheck(const Constraint& rule, const Document& document, const Cells& cells)
      : rule_(rule),
        field_(document.format()->fields[rule.fields[0]]),
        values_(document.column(rule.fields[0])),
        cells_(cells),
        all_(cells.all()) {}

  std::optional<CellFault> check(const Bindings& at) const {
    using enum Constraint::Kind;
    switch (rule_.kind) {
      case unique: {
        std::unordered_set<std::int64_t> seen;
        return first(" a second time",
                     [&](auto cell) { return !seen.insert(values_[cell]).second; });
      }
      case balanced: return unbalanced();
      case matched: {
        std::int64_t open = 0;
        return first(" once too often", [&](auto cell) {
          open += values_[cell] == rule_.values[0] ? 1 : 0;
          return values_[cell] == rule_.values[1] && --open < 0;
        });
      }
      case without: return first("", [&](auto cell) { return starts_banned_text(cell); });
      case count: return miscounted({rule_.low.evaluate(at), rule_.high.evaluate(at)});
      case symmetric:
        return first(", unlike its mirror image", [&](auto cell) {
          const std::optional<std::size_t> mirror = cells_.mirror(cell);
          return !mirror || values_[*mirror] != values_[cell];
        });
      default:
        return first("", [&](auto cell) {
          const std::int64_t value = values_[cell];
          if (cells_.is_fixed_by(rule_, cell)) return !rule_.lists(value);
          return field_.is_mark(value) && rule_.lists(value) && !cells_.admits_mark(cell, value);
        });
    }
  }

 private:
  template <typename Breaks>
  std::optional<CellFault> first(std::string_view remark, Breaks breaks) const {
    for (std::size_t cell = all_.begin; cell < all_.end; ++cell) {
      if (!breaks(cell)) continue;
      const auto [row, column] = cells_.place(cell);
      const std::string place = cells_.width() == all_.size()
                                    ? fmt::format("at place {}", column)
                                    : fmt::format("in row {}, column {}", row, column);
      return CellFault{
          cell, fmt::format("{} is '{}' {}{}", field_.name,
                            printable_line(value_text(field_, values_[cell])), place, remark)};
    }
    return std::nullopt;
  }

  bool starts_banned_text(std::size_t cell) const {
    return (cell - all_.begin) % cells_.width() + rule_.values.size() <= cells_.width() &&
           std::equal(rule_.values.begin(), rule_.values.end(), values_.data() + cell);
  }

  std::optional<CellFault> unbalanced() const {
    Column open;
    auto fault = first(", where it closes nothing", [&](std::size_t cell) {
      if (values_[cell] % 2 == 0) {
        open.push_back(values_[cell]);
      } else if (open.empty() || open.back() + 1 != values_[cell]) {
        return true;
      } else {
        open.pop_back();
      }
      return false;
    });
    if (fault || open.empty()) return fault;
    return CellFault{all_.end, fmt::format("{} leaves a bracket open", field_.name)};
  }

  std::optional<CellFault> miscounted(Range allowed) const {
    const auto times = std::count_if(values_.data() + all_.begin, values_.data() + all_.end,
                                     [&](std::int64_t value) { return rule_.lists(value); });
    if (allowed.contains(times)) return std::nullopt;
    return CellFault{all_.end, fmt::format("{} is '{}'{} {} times", field_.name,
                                           printable_line(value_text(field_, rule_.values[0])),
                                           rule_.values.size() > 1 ? " or the like" : "", times)};
  }

  const Constraint& rule_;
  const Field& field_;
  const Column& values_;
  const Cells& cells_;
  Items all_;
};

}  // namespace

Cells::Cells(const Format& format, const Layout& layout, FieldId field, SequenceId sequence,
             Items run, const Bindings& at)
    : rules_(format.sequences[sequence].constraints),
      at_(at),
      all_(layout.within(format, format.fields[field].sequence, sequence, run)) {
  // Rules that are about places stand only after a list of one line, or one of equal lines.
  const Sequence& row = format.sequences[format.fields[field].sequence];
  is_table_ = format.fields[field].sequence != sequence && row.kind != Sequence::Kind::branch &&
              format.sequences[sequence].steps.size() == 2;
  height_ = is_table_ ? std::max<std::size_t>(1, run.size()) : 1;
  width_ = std::max<std::size_t>(1, all_.size() / height_);
}

std::pair<std::int64_t, std::int64_t> Cells::place(std::size_t cell) const {
  return {(cell - all_.begin) / width_ + 1, (cell - all_.begin) % width_ + 1};
}

bool Cells::is_fixed_by(const Constraint& rule, std::size_t cell) const {
  if (!rule.fixes_cells()) return false;
  const auto [row, column] = place(cell);
  const bool is_last = column == static_cast<std::int64_t>(width_);
  if (rule.kind == Constraint::Kind::diagonal) return row == column;
  if (rule.kind == Constraint::Kind::border) {
    return row == 1 || column == 1 || row == static_cast<std::int64_t>(height_) || is_last;
  }
  const std::int64_t wanted = rule.high.evaluate(at_);
  return row == rule.low.evaluate(at_) && (wanted == -1 ? is_last : column == wanted);
}

bool Cells::is_fixed(std::size_t cell) const {
  return std::ranges::any_of(rules_,
                             [&](const Constraint& rule) { return is_fixed_by(rule, cell); });
}

bool Cells::admits_mark(std::size_t cell, std::int64_t mark) const {
  return std::ranges::any_of(rules_, [&](const Constraint& rule) {
    return rule.lists(mark) && (!rule.fixes_cells() || is_fixed_by(rule, cell));
  });
}

std::optional<std::size_t> Cells::mirror(std::size_t cell) const {
  const std::size_t offset = cell - all_.begin;
  if (!is_table_) return all_.end - 1 - offset;
  if (height_ != width_) return std::nullopt;
  return all_.begin + offset % width_ * width_ + offset / width_;
}

std::optional<Breach> find_cell_breach(const Constraint& rule, const Document& document,
                                       const Layout& layout, SequenceId sequence, Items run,
                                       const Bindings& at) {
  const Format& format = *document.format();
  const Cells cells(format, layout, rule.fields[0], sequence, run, at);
  const std::optional<CellFault> fault = CellCheck(rule, document, cells).check(at);
  if (!fault) return std::nullopt;
  const SequenceId home = format.fields[rule.fields[0]].sequence;
  std::size_t item = run.begin;
  while (item < run.end &&
         layout.within(format, home, sequence, {item, item + 1}).end <= fault->cell) {
    ++item;
  }
  return Breach{item, fmt::format("{}; the format says {}", fault->what, rule.text)};
}

}  // namespace gauntlet
