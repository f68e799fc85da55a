#pragma once

#include <cstddef>
#include <optional>
#include <utility>
#include <vector>

#include "reference/format/constraints.hpp"

namespace gauntlet {

/// All the values that one field has within one run of a sequence, seen as rows and columns.
/// A cell is known by its place in the field's column.
class Cells {
 public:
  /// `at` holds the values that come before the run, and outlives this.
  Cells(const Format& format, const Layout& layout, FieldId field, SequenceId sequence, Items run,
        const Bindings& at);

  Items all() const { return all_; }
  std::size_t width() const { return width_; }
  /// Whether a rule such as `border` is about this cell.
  bool is_fixed_by(const Constraint& rule, std::size_t cell) const;
  bool is_fixed(std::size_t cell) const;
  /// Whether some rule lets a value from beyond the field's bounds stand in this cell.
  bool admits_mark(std::size_t cell, std::int64_t mark) const;
  /// The cell that `symmetric` pairs with this one. Nothing in a table that is not square.
  std::optional<std::size_t> mirror(std::size_t cell) const;
  /// The row and the column, from 1.
  std::pair<std::int64_t, std::int64_t> place(std::size_t cell) const;

 private:
  const std::vector<Constraint>& rules_;
  const Bindings& at_;
  Items all_;
  bool is_table_;
  std::size_t height_;
  std::size_t width_;
};

/// As `find_breach`, for a rule about cells.
std::optional<Breach> find_cell_breach(const Constraint& rule, const Document& document,
                                       const Layout& layout, SequenceId sequence, Items run,
                                       const Bindings& at);

}  // namespace gauntlet
