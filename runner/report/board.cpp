#include "runner/report/board.hpp"

#include <algorithm>
#include <cstdlib>
#include <sstream>
#include <vector>

#include <fmt/color.h>
#include <fmt/format.h>

#include "reference/text/text.hpp"
#include "runner/report/story.hpp"

namespace gauntlet {
namespace {

constexpr int gap_between_boards = 3;
constexpr int narrowest_board = 24;

/// The rows or columns that are drawn.
struct Stretch {
  int first = 0;
  int count = 0;
  int end() const { return first + count; }
};

/// Moves in strides of a third of `room`, so that a playing board seldom scrolls.
Stretch stretch_around(int focus, int size, int room) {
  if (size <= room) return {0, size};
  const int stride = std::max(room / 3, 1);
  return {std::clamp((focus / stride - 1) * stride, 0, size - room), room};
}

/// Where the crash is, or else the actor that last moved.
Cell focus_of(const Trace& trace, std::size_t frame) {
  for (std::size_t at = frame + 1; at-- > 0;) {
    if (trace.frames[at].crash) return *trace.frames[at].crash;
    for (const Change& change : trace.frames[at].changes) {
      if (change.look.tile == Tile::actor) return change.cell;
    }
  }
  return {};
}

std::string symbol_of(const Look& look) {
  switch (look.tile) {
    case Tile::empty: return ".";
    case Tile::wall: return "#";
    case Tile::visited: return "+";
    case Tile::item: return "*";
    case Tile::trail: return "o";
    case Tile::actor: break;
  }
  const char arrow = std::string_view("^>v<").at(static_cast<std::size_t>(look.heading));
  return look.label == 0 ? std::string(1, arrow) : fmt::format("{}{}", look.label, arrow);
}

fmt::text_style ink_of(Tile tile) {
  switch (tile) {
    case Tile::empty: return fmt::emphasis::faint;
    case Tile::wall: return {};
    case Tile::visited: return fg(fmt::terminal_color::cyan);
    case Tile::item: return fg(fmt::terminal_color::magenta) | fmt::emphasis::bold;
    case Tile::trail: return fg(fmt::terminal_color::green);
    case Tile::actor: return fg(fmt::terminal_color::yellow) | fmt::emphasis::bold;
  }
  return {};
}

fmt::text_style crash_ink() { return fg(fmt::terminal_color::red) | fmt::emphasis::bold; }

/// Text whose width on screen is known in spite of its colour codes.
struct InkedLine {
  std::string text;
  int width = 0;

  /// Appends `word`, aligned to the right of a field.
  void add(std::string_view word, int field = 0, std::optional<fmt::text_style> ink = {}) {
    const int length = static_cast<int>(word.size());
    text.append(std::max(field - length, 0), ' ');
    text += ink ? fmt::format(*ink, "{}", word) : std::string(word);
    width += std::max(field, length);
  }
};

using Picture = std::vector<InkedLine>;

void add_wrapped(Picture& picture, std::string_view text, int width) {
  std::istringstream words(printable(text, 400));
  picture.emplace_back();
  for (std::string word; words >> word;) {
    const int used = picture.back().width;
    if (used > 0 && used + 1 + static_cast<int>(word.size()) > width) picture.emplace_back();
    if (picture.back().width > 0) picture.back().add(" ");
    picture.back().add(word);
  }
}

int number_on(const Axis& axis, int position) { return axis.first + axis.step * position; }

int widest_number(const Axis& axis, int size) {
  return static_cast<int>(std::max(fmt::to_string(number_on(axis, 0)).size(),
                                   fmt::to_string(number_on(axis, size - 1)).size()));
}

/// Draws one frame inside a fence, which is broken where the board goes on beyond it.
class BoardPainter {
 public:
  BoardPainter(const Trace& trace, std::size_t frame, const BoardStyle& style)
      : trace_(trace),
        style_(style),
        frame_(std::min(frame, trace.frames.size() - 1)),
        board_(board_at(trace, frame_)),
        margin_(widest_number(trace.row_axis, trace.rows) + 1) {
    for (const Look& look : board_) {
      cell_width_ = std::max(cell_width_, static_cast<int>(symbol_of(look).size()) + 1);
    }
    const Cell focus = focus_of(trace, frame_);
    const int fences = 3;
    rows_ = stretch_around(focus.row, trace.rows, std::max(style.rows, 3));
    columns_ = stretch_around(focus.column, trace.columns,
                              std::max((style.width - margin_ - fences) / cell_width_, 3));
  }

  Picture paint() const {
    Picture picture{column_numbers(), fence(rows_.first - 1)};
    for (int row = rows_.first; row < rows_.end(); ++row) picture.push_back(cells(row));
    picture.push_back(fence(rows_.end()));
    add_wrapped(picture, trace_.frames[frame_].caption, style_.width);
    return picture;
  }

 private:
  std::optional<fmt::text_style> ink(fmt::text_style wanted) const {
    return style_.colour ? std::optional(wanted) : std::nullopt;
  }

  bool crashed_at(Cell cell) const { return trace_.frames[frame_].crash == cell; }

  void add_unless_crash(InkedLine& line, Cell cell, std::string_view symbol, int field,
                        fmt::text_style wanted) const {
    const bool crash = crashed_at(cell);
    line.add(crash ? "X" : symbol, field, ink(crash ? crash_ink() : wanted));
  }

  InkedLine column_numbers() const {
    const int needed = widest_number(trace_.column_axis, trace_.columns) + 1;
    const int every = needed <= cell_width_ ? 1 : columns_.count <= 20 ? 2 : 5;
    InkedLine line;
    for (int column = columns_.first; column < columns_.end(); ++column) {
      const int number = number_on(trace_.column_axis, column);
      if (number % every != 0) continue;
      const int right_edge = margin_ + 1 + (column - columns_.first + 1) * cell_width_;
      line.add(fmt::to_string(number), right_edge - line.width, ink(fmt::emphasis::faint));
    }
    return line;
  }

  InkedLine fence(int row) const {
    const char rail = row >= 0 && row < trace_.rows ? '~' : '-';
    InkedLine line;
    line.add("+", margin_ + 1);
    for (int column = columns_.first; column < columns_.end(); ++column) {
      line.add(std::string(cell_width_ - 1, rail));
      if (crashed_at({row, column})) {
        line.add("X", 1, ink(crash_ink()));
      } else {
        line.add(std::string(1, rail));
      }
    }
    line.add(fmt::format("{}+", rail));
    return line;
  }

  InkedLine cells(int row) const {
    InkedLine line;
    line.add(fmt::to_string(number_on(trace_.row_axis, row)), margin_ - 1,
             ink(fmt::emphasis::faint));
    add_unless_crash(line, {row, columns_.first - 1}, columns_.first > 0 ? ":" : "|", 2, {});
    for (int column = columns_.first; column < columns_.end(); ++column) {
      const Look& look = board_[row * trace_.columns + column];
      add_unless_crash(line, {row, column}, symbol_of(look), cell_width_, ink_of(look.tile));
    }
    add_unless_crash(line, {row, columns_.end()}, columns_.end() < trace_.columns ? ":" : "|", 2,
                     {});
    return line;
  }

  const Trace& trace_;
  BoardStyle style_;
  std::size_t frame_;
  std::vector<Look> board_;
  int margin_;
  int cell_width_ = 2;
  Stretch rows_;
  Stretch columns_;
};

Picture titled_board(std::string_view title, const Trace& trace, std::size_t frame,
                     const BoardStyle& style) {
  Picture picture = BoardPainter(trace, frame, style).paint();
  picture.emplace(picture.begin())
      ->add(title, 0,
            style.colour ? std::optional<fmt::text_style>(fmt::emphasis::bold) : std::nullopt);
  return picture;
}

std::string text_of(const Picture& picture) {
  std::string text;
  for (const InkedLine& line : picture) text += line.text + '\n';
  return text;
}

Picture side_by_side(Picture left, const Picture& right, int left_width) {
  left.resize(std::max(left.size(), right.size()));
  for (std::size_t at = 0; at < right.size(); ++at) {
    if (right[at].text.empty()) continue;
    left[at].add("", std::max(left_width - left[at].width, 0) + gap_between_boards);
    left[at].text += right[at].text;
  }
  return left;
}

}  // namespace

std::string draw_frame(const Trace& trace, std::size_t frame, const BoardStyle& style) {
  if (trace.frames.empty()) return {};
  return text_of(BoardPainter(trace, frame, style).paint());
}

std::string draw_frame(const Playback& playback, std::size_t frame, const BoardStyle& style) {
  if (!playback.mistaken || playback.mistaken->frames.empty() || playback.right.frames.empty()) {
    return draw_frame(playback.right, frame, style);
  }
  BoardStyle half = style;
  const int small_board = std::max(38, 4 * playback.right.columns + 8);
  half.width = std::clamp((style.width - gap_between_boards) / 2, narrowest_board, small_board);
  return text_of(side_by_side(titled_board("By the rules", playback.right, frame, half),
                              titled_board("With the mistake", *playback.mistaken, frame, half),
                              half.width));
}

std::string draw_legend(const Playback& playback, const BoardStyle& style) {
  Picture picture(1);
  const auto explain = [&](std::string_view symbol, fmt::text_style ink, std::string_view meaning) {
    const std::string words = " " + printable_line(meaning);
    const int needed = static_cast<int>(3 + symbol.size() + words.size());
    if (picture.back().width > 0 && picture.back().width + needed > style.width) {
      picture.emplace_back();
    }
    InkedLine& line = picture.back();
    if (line.width > 0) line.add("   ");
    line.add(symbol, 0, style.colour ? std::optional(ink) : std::nullopt);
    line.add(words);
  };
  for (const LegendEntry& entry : playback.right.legend) {
    explain(entry.tile == Tile::actor ? "^>v<" : symbol_of({entry.tile}), ink_of(entry.tile),
            entry.meaning);
  }
  const auto crashes = [](const Trace& run) {
    return !run.frames.empty() && run.frames.back().crash;
  };
  if (crashes(playback.right) || (playback.mistaken && crashes(*playback.mistaken))) {
    explain("X", crash_ink(), "the run ends");
  }
  return text_of(picture);
}

std::string draw_outcome(const Playback& playback, const BoardStyle& style) {
  if (playback.right.frames.empty()) return {};
  const std::optional<std::size_t> parting = parting_frame(playback);
  const std::size_t last = last_frame(playback);
  std::string text;
  if (parting && *parting < last) {
    text = fmt::format("The two runs part at step {}:\n{}\n", *parting,
                       draw_frame(playback, *parting, style));
  }
  if (parting == last) {
    text += fmt::format("The two runs part at the end, step {}:\n", last);
  } else {
    text += playback.mistaken ? "The final board:\n" : "The final board, by the rules:\n";
  }
  return text + draw_frame(playback, last, style) + draw_legend(playback, style);
}

}  // namespace gauntlet
