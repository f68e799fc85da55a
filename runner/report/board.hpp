#pragma once

#include <cstddef>
#include <string>

#include "runner/result/results.hpp"

namespace gauntlet {

/// The room that a drawing may take. A larger board is cropped around what is happening.
struct BoardStyle {
  bool colour = false;
  int width = 80;  ///< In characters, for both boards when there are two.
  int rows = 20;   ///< Of the board, not counting axes and captions.
};

// Each of these returns whole lines, not indented, that are safe to print.

/// The board after `frame`, with its axes and caption. A frame past the end is the last.
std::string draw_frame(const Trace& trace, std::size_t frame, const BoardStyle& style);

/// As above, with the mistaken run beside the right one when there is one.
std::string draw_frame(const Playback& playback, std::size_t frame, const BoardStyle& style);

/// What the symbols mean.
std::string draw_legend(const Playback& playback, const BoardStyle& style);

/// For a counterexample's report: the step where the two runs part, if there are two, then the
/// final board and the legend.
std::string draw_outcome(const Playback& playback, const BoardStyle& style);

}  // namespace gauntlet
