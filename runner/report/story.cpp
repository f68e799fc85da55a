#include "runner/report/story.hpp"

#include <algorithm>
#include <set>

namespace gauntlet {
namespace {

std::vector<const Trace*> runs_of(const Playback& playback) {
  if (playback.mistaken) return {&playback.right, &*playback.mistaken};
  return {&playback.right};
}

std::set<std::size_t> turning_points(const Playback& playback) {
  std::set<std::size_t> frames{0};
  for (const Trace* run : runs_of(playback)) {
    if (!run->frames.empty()) frames.insert(run->frames.size() - 1);
  }
  if (const auto parting = parting_frame(playback)) frames.insert(*parting);
  return frames;
}

}  // namespace

std::size_t last_frame(const Playback& playback) {
  std::size_t frames = 1;
  for (const Trace* run : runs_of(playback)) frames = std::max(frames, run->frames.size());
  return frames - 1;
}

std::optional<std::size_t> parting_frame(const Playback& playback) {
  return playback.mistaken ? parting_frame(playback.right, *playback.mistaken) : std::nullopt;
}

std::vector<std::size_t> notable_frames(const Playback& playback) {
  std::set<std::size_t> frames = turning_points(playback);
  for (const Trace* run : runs_of(playback)) {
    for (std::size_t frame = 0; frame < run->frames.size(); ++frame) {
      if (run->frames[frame].notable) frames.insert(frame);
    }
  }
  return {frames.begin(), frames.end()};
}

std::vector<std::size_t> summary_frames(const Playback& playback, std::size_t wanted) {
  std::set<std::size_t> frames;
  for (const std::size_t point : turning_points(playback)) {
    frames.insert({point, point == 0 ? 0 : point - 1});
  }
  std::vector<std::size_t> others = notable_frames(playback);
  std::erase_if(others, [&](std::size_t frame) { return frames.contains(frame); });
  const std::size_t room = std::min(wanted - std::min(wanted, frames.size()), others.size());
  for (std::size_t pick = 0; pick < room; ++pick) {
    frames.insert(others[(2 * pick + 1) * others.size() / (2 * room)]);
  }
  return {frames.begin(), frames.end()};
}

}  // namespace gauntlet
