#include "runner/report/replay.hpp"

#include <fmt/format.h>

#include "reference/text/text.hpp"
#include "runner/cli/deliver.hpp"
#include "runner/process/errors.hpp"
#include "runner/process/files.hpp"
#include "runner/report/html.hpp"
#include "runner/report/story.hpp"
#include "runner/report/viewer.hpp"
#include "runner/session/replay.hpp"

namespace gauntlet {
namespace {

class ReplayCommand final : public Command {
 public:
  ReplayCommand()
      : Command({.name = "replay",
                 .operands = "PROBLEM [INPUT]",
                 .least_operands = 1,
                 .most_operands = 2,
                 .summary = "Show the simulation of an input, step by step",
                 .example = "gauntlet replay snake game.in --mistake apple-stays"}) {
    options.text({"mistake", "ID", "show this mistake's run beside the right one"},
                 request_.mistake);
    options.whole({"step", "N", "begin at this step; in a pipe, print only this step"}, step_, 0,
                  INT32_MAX);
    options.flag({"all", "", "print every step, with no summary and no keys"}, all_);
    options.text({"html", "FILE", "write a web page instead"}, delivery_.html);
    delivery_.add_force_option(options);
  }

  ExitStatus run(std::span<const std::string> operands, Console& console) override {
    request_.problem = operands[0];
    if (operands.size() > 1) request_.input = operands[1];
    delivery_.check();
    Replay replay = simulate_input(request_, console);
    replay.step = step_;
    if (const std::size_t last = last_frame(replay.playback); step_ > last) {
      throw UsageError(
          fmt::format("--step is '{}', but must be a whole number from 0 to {}", *step_, last));
    }
    const auto& page = delivery_.html;
    if (page) write_file(*page, to_html(replay));
    if (console.json) {
      console.print(to_json(replay));
      return ExitStatus::passed;
    }
    if (page) {
      console.print(fmt::format("Wrote {}\n", printable_line(page->string())));
    } else if (const auto screen = all_ ? nullptr : Screen::take()) {
      view_playback(*screen, replay.problem, replay.playback, step_.value_or(0));
    } else {
      write_frames(replay.playback, step_, all_, {use_colour(), terminal_width()},
                   [&](std::string_view text) { console.print(text); });
    }
    console.print(replay_conclusion(replay));
    return ExitStatus::passed;
  }

 private:
  ReplayRequest request_;
  Delivery delivery_;
  std::optional<std::size_t> step_;
  bool all_ = false;
};

}  // namespace

CommandPtr replay_command() { return std::make_unique<ReplayCommand>(); }

}  // namespace gauntlet
