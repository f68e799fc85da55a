#include <algorithm>
#include <numeric>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "reference/text/text.hpp"
#include "runner/cli/console.hpp"
#include "runner/cli/context.hpp"
#include "runner/cli/deliver.hpp"
#include "runner/cli/viewer.hpp"
#include "runner/process/errors.hpp"
#include "runner/process/files.hpp"
#include "runner/process/interrupt.hpp"
#include "runner/report/board.hpp"
#include "runner/report/html.hpp"
#include "runner/report/layout.hpp"
#include "runner/report/story.hpp"

namespace gauntlet {
namespace {

constexpr std::size_t longest_unabridged_replay = 30;
constexpr std::size_t frames_in_a_summary = 12;

const Mistake* wanted_mistake(const Context& context) {
  const std::vector<Mistake>& mistakes = context.problem().checker.mistakes;
  std::vector<std::string> ids;
  ids.reserve(mistakes.size());
  for (const Mistake& mistake : mistakes) ids.push_back(mistake.id);
  const auto chosen = context.arguments().choice("mistake", ids);
  return chosen ? &mistakes[*chosen] : nullptr;
}

/// The most usual variation that gives a wrong answer here, or else the most usual of all.
Trace mistaken_trace(const Mistake& mistake, const std::string& input, const Trace& right) {
  for (const Variation& variation : mistake.variations) {
    Trace trace = variation.trace(input);
    if (trace.answer != right.answer) return trace;
  }
  return mistake.variations.front().trace(input);
}

Replay simulate_for_replay(const Context& context) {
  const Problem& problem = context.problem();
  if (!problem.reference.trace) {
    throw UsageError(fmt::format(
        "{} has no simulation to show: only the built-in problems do. `gauntlet try` shows the "
        "right output beside a program's.",
        printable_line(problem.name)));
  }
  const Mistake* mistake = wanted_mistake(context);
  Replay replay{problem.name, context.legal_input(context.arguments().operand(1))};
  replay.playback.right = problem.reference.trace(replay.input);
  if (mistake != nullptr) {
    replay.playback.mistaken = mistaken_trace(*mistake, replay.input, replay.playback.right);
    replay.mistake = Cause{mistake->id, mistake->message + " " + mistake->rule};
  }
  return replay;
}

nlohmann::ordered_json trace_json(const Trace& trace) {
  constexpr std::array tiles{"empty", "wall", "visited", "item", "trail", "actor"};
  auto frames = nlohmann::ordered_json::array();
  for (const Frame& frame : trace.frames) {
    auto changes = nlohmann::ordered_json::array();
    for (const auto& [cell, look] : frame.changes) {
      changes.push_back({{"row", cell.row},
                         {"column", cell.column},
                         {"tile", tiles.at(static_cast<std::size_t>(look.tile))}});
      if (look.tile == Tile::actor) changes.back()["heading"] = name_of(look.heading);
      if (look.label != 0) changes.back()["label"] = look.label;
    }
    nlohmann::ordered_json crash;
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

nlohmann::ordered_json replay_json(const Replay& replay) {
  nlohmann::ordered_json json = {{"input", replay.input}};
  json.update(trace_json(replay.playback.right));
  nlohmann::ordered_json& mistake = json["mistake"];
  if (replay.mistake) {
    mistake = {
        {"id", replay.mistake->id}, {"message", replay.mistake->message}, {"parts_at", nullptr}};
    if (const auto parting = parting_frame(replay.playback)) mistake["parts_at"] = *parting;
    mistake.update(trace_json(*replay.playback.mistaken));
  }
  return json;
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

void print_frames(const Playback& playback, std::optional<std::size_t> step, bool all) {
  const std::size_t last = last_frame(playback);
  BoardStyle style{.colour = use_colour(), .width = terminal_width()};
  std::vector<std::size_t> frames(last + 1);
  std::iota(frames.begin(), frames.end(), 0);
  if (step) {
    frames = {*step};
    style.rows = playback.right.rows;
    style.width = std::max(style.width, 12 * playback.right.columns);
  } else if (!all && last > longest_unabridged_replay) {
    frames = summary_frames(playback, frames_in_a_summary);
    print(fmt::format(
        "A summary of {} steps. --all shows every one, and --step N one whole board.\n", last));
  }
  print(draw_legend(playback, style));
  std::size_t next = frames.front();
  for (const std::size_t frame : frames) {
    throw_if_interrupted();
    if (frame > next) print(fmt::format("\n... {} left out ...\n", counted(frame - next, "step")));
    print(fmt::format("\nStep {} of {}\n{}", frame, last, draw_frame(playback, frame, style)));
    next = frame + 1;
  }
  print("\n");
}

ExitStatus run_replay(const Arguments& arguments) {
  const Context context(arguments);
  check_report_files(arguments);
  const Replay replay = simulate_for_replay(context);
  const auto step = arguments.integer("step", 0, last_frame(replay.playback));
  const auto page = arguments.text("html");
  if (page) write_file(*page, to_html(replay));

  if (arguments.has("json")) {
    print_json("replay", replay.problem, replay_json(replay));
    return ExitStatus::passed;
  }
  if (page) {
    print(fmt::format("Wrote {}\n", printable_line(*page)));
  } else if (const auto screen = arguments.has("all") ? nullptr : Screen::take()) {
    view_playback(*screen, replay.problem, replay.playback, step.value_or(0));
  } else {
    print_frames(replay.playback, step, arguments.has("all"));
  }
  print(replay_conclusion(replay));
  return ExitStatus::passed;
}

}  // namespace

Command replay_command() {
  return {.name = "replay",
          .operands = "PROBLEM [INPUT]",
          .least_operands = 1,
          .most_operands = 2,
          .summary = "Show the simulation of an input, step by step",
          .example = "gauntlet replay snake game.in --mistake apple-stays",
          .options = {{"mistake", "ID", "show this mistake's run beside the right one"},
                      {"step", "N", "begin at this step; in a pipe, print only this step"},
                      {"all", "", "print every step, with no summary and no keys"},
                      {"html", "FILE", "write a web page instead"}},
          .run = run_replay};
}

}  // namespace gauntlet
