#include "generator/robots/cuts.hpp"

#include <algorithm>

#include "generator/robots/facts.hpp"

namespace gauntlet::robots {
namespace {

/// The robots start where the first `commands`, which are safe, would have left them.
Input started_after(Input input, int commands) {
  Simulation board(input);
  for (int i = 0; i < commands; ++i) board.obey(input.commands[i]);
  for (int robot = 1; robot <= std::ssize(input.robots); ++robot) {
    const Pose& pose = board.pose_of(robot);
    input.robots[robot - 1] = {pose.cell.column + 1, input.height - pose.cell.row, pose.heading};
  }
  input.commands.erase(input.commands.begin(), input.commands.begin() + commands);
  return input;
}

void start_later(const Document& best, const Offer& offer) {
  const Input input = from_document(best);
  for (int skipped = facts_of(input).commands_run - 1; skipped > 0; skipped /= 2) {
    if (offer(to_document(started_after(input, skipped)))) return;
  }
}

}  // namespace

std::vector<Pass> cuts() { return {{"start later", start_later}}; }

}  // namespace gauntlet::robots
