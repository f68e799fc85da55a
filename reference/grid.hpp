#pragma once

#include <array>
#include <compare>
#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

namespace gauntlet {

/// In clockwise order.
enum class Heading : std::uint8_t { north, east, south, west };

inline constexpr std::array all_headings{Heading::north, Heading::east, Heading::south,
                                         Heading::west};

/// The heading after `times` quarter turns clockwise; a negative count turns the other way.
constexpr Heading turned_right(Heading heading, int times = 1) {
  return all_headings[(static_cast<std::size_t>(heading) + times) % all_headings.size()];
}
constexpr Heading turned_left(Heading heading, int times = 1) {
  return turned_right(heading, -times);
}
constexpr Heading reversed(Heading heading) { return turned_right(turned_right(heading)); }

/// "north".
constexpr std::string_view name_of(Heading heading) {
  constexpr std::array names{"north", "east", "south", "west"};
  return names[static_cast<std::size_t>(heading)];
}

/// A square of a board as it is drawn: row 0 is the top, column 0 the left.
struct Cell {
  int row = 0;
  int column = 0;
  auto operator<=>(const Cell&) const = default;
};

inline constexpr std::array<Cell, 4> step_towards{{{-1, 0}, {0, 1}, {1, 0}, {0, -1}}};

constexpr Cell ahead(Cell cell, Heading heading, int steps = 1) {
  const Cell step = step_towards[static_cast<std::size_t>(heading)];
  return {cell.row + steps * step.row, cell.column + steps * step.column};
}
constexpr Cell behind(Cell cell, Heading heading) { return ahead(cell, reversed(heading)); }

/// A value for each cell of a board. `Value` may not be `bool`.
template <typename Value>
class Grid {
 public:
  Grid() = default;
  Grid(int rows, int columns, Value fill = {}) : Grid(rows, columns, 0, fill) {}

  int rows() const { return rows_; }
  int columns() const { return columns_; }

  bool contains(Cell cell) const {
    return cell.row >= 0 && cell.row < rows_ && cell.column >= 0 && cell.column < columns_;
  }
  bool on_border(Cell cell) const {
    return cell.row == 0 || cell.row == rows_ - 1 || cell.column == 0 ||
           cell.column == columns_ - 1;
  }

  /// `cell` must lie on the board, or in its margin.
  Value& operator[](Cell cell) { return values_[index_of(cell)]; }
  const Value& operator[](Cell cell) const { return values_[index_of(cell)]; }

  /// Calls `visit` with each cell of the board, row by row.
  template <typename Visit>
  void for_each_cell(Visit visit) const {
    for (int row = 0; row < rows_; ++row) {
      for (int column = 0; column < columns_; ++column) visit(Cell{row, column});
    }
  }

  /// The same board, with room for values up to `margin` cells outside it.
  Grid with_margin(int margin) const {
    Grid wider(rows_, columns_, margin, Value{});
    for_each_cell([&](Cell cell) { wider[cell] = (*this)[cell]; });
    return wider;
  }

  bool operator==(const Grid&) const = default;

 private:
  Grid(int rows, int columns, int margin, Value fill)
      : rows_(rows),
        columns_(columns),
        margin_(margin),
        values_((rows + 2 * margin) * (columns + 2 * margin), fill) {}

  std::size_t index_of(Cell cell) const {
    return (cell.row + margin_) * (columns_ + 2 * margin_) + cell.column + margin_;
  }

  int rows_ = 0;
  int columns_ = 0;
  int margin_ = 0;
  std::vector<Value> values_;
};

}  // namespace gauntlet
