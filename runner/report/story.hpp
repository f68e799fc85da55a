#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "runner/result/results.hpp"

namespace gauntlet {

/// Of the longer run.
std::size_t last_frame(const Playback& playback);

/// Where the mistaken run leaves the right one, if there is one and it does.
std::optional<std::size_t> parting_frame(const Playback& playback);

/// The frames that either run marks as notable, with the first, the last and the parting one.
std::vector<std::size_t> notable_frames(const Playback& playback);

/// About `wanted` frames that tell the story, in order: the start, each run's end, the parting,
/// the frames just before those, and an even spread of the notable ones.
std::vector<std::size_t> summary_frames(const Playback& playback, std::size_t wanted);

}  // namespace gauntlet
