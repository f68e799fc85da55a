#include "runner/session/replay.hpp"

#include <fmt/format.h>

#include "reference/text/text.hpp"
#include "runner/session/context.hpp"

namespace gauntlet {
namespace {

/// The most usual variation that gives a wrong answer here, or else the most usual of all.
Trace mistaken_trace(const Mistake& mistake, const std::string& input, const Trace& right) {
  for (const Variation& variation : mistake.variations) {
    Trace trace = variation.trace(input);
    if (trace.answer != right.answer) return trace;
  }
  return mistake.variations.front().trace(input);
}

}  // namespace

Replay simulate_input(const ReplayRequest& request, Listener& listener) {
  const Context context({"replay"}, request, listener);
  const Problem& problem = context.problem();
  if (!problem.reference.trace) {
    throw UsageError(fmt::format(
        "{} has no simulation to show: only the built-in problems do. `gauntlet try` shows the "
        "right output beside a program's.",
        printable_line(problem.name)));
  }
  const Mistake* mistake = request.mistake ? &item_named("--mistake", *request.mistake,
                                                         problem.checker.mistakes, &Mistake::id)
                                           : nullptr;
  Replay replay{problem.name, context.legal_input(request.input)};
  replay.playback.right = problem.reference.trace(replay.input);
  if (mistake != nullptr) {
    replay.playback.mistaken = mistaken_trace(*mistake, replay.input, replay.playback.right);
    replay.mistake = Cause{mistake->id, mistake->message + " " + mistake->rule};
  }
  return replay;
}

}  // namespace gauntlet
