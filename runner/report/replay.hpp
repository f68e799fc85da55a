#pragma once

#include <functional>
#include <optional>
#include <string>

#include "runner/report/board.hpp"
#include "runner/result/replay.hpp"

namespace gauntlet {

std::string to_json(const Replay& replay);

/// Hands `write` the one `step` as a whole board, or else every step, or a summary of a long run.
void write_frames(const Playback& playback, std::optional<std::size_t> step, bool all,
                  BoardStyle style, const std::function<void(std::string_view)>& write);

/// The answer, and what the mistake makes of it.
std::string replay_conclusion(const Replay& replay);

}  // namespace gauntlet
