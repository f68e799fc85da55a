#include "runner/report/replay.hpp"

#include <algorithm>
#include <numeric>

#include <fmt/format.h>

#include "reference/text/phrases.hpp"
#include "runner/process/interrupt.hpp"
#include "runner/report/story.hpp"
#include "runner/result/codec.hpp"

namespace gauntlet {
namespace {

constexpr std::size_t longest_unabridged_replay = 30;
constexpr std::size_t frames_in_a_summary = 12;

Json trace_json(const Trace& trace) {
  constexpr std::array tiles{"empty", "wall", "visited", "item", "trail", "actor"};
  auto frames = Json::array();
  for (const Frame& frame : trace.frames) {
    auto changes = Json::array();
    for (const auto& [cell, look] : frame.changes) {
      changes.push_back({{"row", cell.row},
                         {"column", cell.column},
                         {"tile", tiles.at(static_cast<std::size_t>(look.tile))}});
      if (look.tile == Tile::actor) changes.back()["heading"] = name_of(look.heading);
      if (look.label != 0) changes.back()["label"] = look.label;
    }
    Json crash;
    if (frame.crash) crash = {{"row", frame.crash->row}, {"column", frame.crash->column}};
    frames.push_back({{"caption", frame.caption},
                      {"notable", frame.notable},
                      {"changes", std::move(changes)},
                      {"crash", std::move(crash)}});
  }
  return {{"answer", trace.answer},
          {"rows", trace.rows},
          {"columns", trace.columns},
          {"frames", std::move(frames)}};
}

}  // namespace

std::string to_json(const Replay& replay) {
  Json json = {{"schema", report_schema},
               {"command", "replay"},
               {"problem", replay.problem},
               {"input", replay.input}};
  json.update(trace_json(replay.playback.right));
  Json& mistake = json["mistake"];
  if (replay.mistake) {
    mistake = {
        {"id", replay.mistake->id}, {"message", replay.mistake->message}, {"parts_at", nullptr}};
    if (const auto parting = parting_frame(replay.playback)) mistake["parts_at"] = *parting;
    mistake.update(trace_json(*replay.playback.mistaken));
  }
  return one_line(json) + '\n';
}

std::string replay_conclusion(const Replay& replay) {
  const Playback& playback = replay.playback;
  std::string text = fmt::format("Answer: {}\n", playback.right.answer);
  if (!replay.mistake) return text;
  const auto parting = parting_frame(playback);
  return text + fmt::format("With {}: {}\n{}\n{}\n", replay.mistake->id, playback.mistaken->answer,
                            replay.mistake->message,
                            parting ? fmt::format("The two runs part at step {}.", *parting)
                                    : "On this input it makes no difference.");
}

void write_frames(const Playback& playback, std::optional<std::size_t> step, bool all,
                  BoardStyle style, const std::function<void(std::string_view)>& write) {
  const std::size_t last = last_frame(playback);
  std::vector<std::size_t> frames(last + 1);
  std::iota(frames.begin(), frames.end(), 0);
  if (step) {
    frames = {*step};
    style.rows = playback.right.rows;
    style.width = std::max(style.width, 12 * playback.right.columns);
  } else if (!all && last > longest_unabridged_replay) {
    frames = summary_frames(playback, frames_in_a_summary);
    write(fmt::format(
        "A summary of {} steps. --all shows every one, and --step N one whole board.\n", last));
  }
  write(draw_legend(playback, style));
  std::size_t next = frames.front();
  for (const std::size_t frame : frames) {
    throw_if_interrupted();
    if (frame > next) write(fmt::format("\n... {} left out ...\n", counted(frame - next, "step")));
    write(fmt::format("\nStep {} of {}\n{}", frame, last, draw_frame(playback, frame, style)));
    next = frame + 1;
  }
  write("\n");
}

}  // namespace gauntlet
