#include "generator/robots/facts.hpp"

#include <algorithm>
#include <cstdlib>
#include <vector>

namespace gauntlet::robots {
namespace {

enum class Ending : std::uint8_t { ok, wall, robot };

/// Runs an input and takes notes.
class Watcher final : Simulation {
 public:
  explicit Watcher(const Input& input)
      : Simulation(input),
        input_(input),
        histories_(input.robots.size() + 1),
        last_left_by_(input.height, input.width, nobody) {}

  Facts facts() && {
    while (!crash_ && facts_.commands_run < std::ssize(input_.commands)) {
      watch(input_.commands[facts_.commands_run++]);
    }
    facts_.crash = crash_;
    if (crash_) note_crash(*crash_);
    if (facts_.hits_robot()) note_collision(*crash_);
    note_whole_run();
    if (crash_) note_aftermath(*facts_.crash);
    return std::move(facts_);
  }

 private:
  struct History {
    std::optional<Action> last_action;
    int net_rotation = 0;
    int moves = 0;
    int commands = 0;
  };

  void watch(const Command& command) {
    History& history = histories_[command.robot];
    history.last_action = command.action;
    ++history.commands;
    if (command.action != Action::forward) {
      history.net_rotation += command.action == Action::right ? command.times : -command.times;
      turn(command);
      return;
    }
    for (int left = command.times; left > 0 && !crash_; --left) {
      const Event event = step_forward(command.robot);
      if (crash_) {
        facts_.steps_not_taken = left - 1;
      } else {
        watch_move(event);
      }
    }
    if (!crash_) note_stop(command);
  }

  void watch_move(const Event& event) {
    const int leaver = last_left_by_[event.to];
    facts_.enters_vacated_cell |= leaver != nobody && leaver != event.robot;
    retraces_ |= leaver == event.robot;
    last_left_by_[event.from] = static_cast<std::uint8_t>(event.robot);
    ++histories_[event.robot].moves;
    ++facts_.moves;
  }

  /// One step too many, or a board too small, shows where a move ends just short of a crash.
  void note_stop(const Command& command) {
    const Pose& pose = pose_of(command.robot);
    const Cell next = cell_ahead(pose);
    if (!is_wall(next) && robot_at(next) == nobody) return;
    facts_.stops_short = true;
    if (is_wall(next)) {
      profile().measure("stops at the wall after", command.times, pose.heading);
    } else {
      profile().note("stops at a robot", pose.heading);
    }
  }

  void note_crash(const Event& crash) {
    facts_.would_leave_board = is_wall(ahead(crash.to, crash.heading, facts_.steps_not_taken));
    facts_.victim_action = histories_[crash.victim].last_action;
    facts_.net_rotation = histories_[crash.robot].net_rotation;

    const bool exact = facts_.steps_not_taken == 0;
    const int steps = input_.commands[facts_.commands_run - 1].times - facts_.steps_not_taken;
    profile().note("crash", crash.kind, crash.heading, exact, input_.width > input_.height);
    profile().measure("crashing robot", crash.robot, crash.kind);
    profile().measure("steps not taken", facts_.steps_not_taken, crash.kind);
    profile().measure("commands not run", std::ssize(input_.commands) - facts_.commands_run,
                      crash.kind);
    if (!exact) return;
    profile().measure("steps to the crash", steps, crash.kind, crash.heading);
    if (is_wall(behind(crash.from, crash.heading))) {
      profile().note("crash with the wall behind", crash.kind, crash.heading);
    }
  }

  /// Who hits whom depends on all that the two did before, so a slip there changes the answer.
  void note_collision(const Event& crash) {
    const bool victim_moved = histories_[crash.victim].moves > 0;
    profile().measure("victim", crash.victim, victim_moved);
    profile().measure("collision x", crash.to.column + 1, crash.heading);
    profile().measure("collision y", input_.height - crash.to.row, crash.heading);
    profile().measure("collision far out", crash.to.column + input_.height - crash.to.row,
                      victim_moved);
    profile().note("collision", facts_.victim_action.has_value(),
                   facts_.victim_action == Action::forward, facts_.would_leave_board,
                   crash.robot < crash.victim);
    profile().note("victim faces", crash.heading == pose_of(crash.victim).heading,
                   crash.heading == reversed(pose_of(crash.victim).heading));
    profile().measure("mover's moves", histories_[crash.robot].moves);
    profile().measure("mover's commands", histories_[crash.robot].commands);
    profile().measure("victim's moves", histories_[crash.victim].moves);
    if (last_left_by_[crash.to] != nobody) profile().note("victim on a vacated cell");
    // A remainder of the wrong sign does no harm after whole turns.
    if (facts_.net_rotation % std::ssize(all_headings) != 0) {
      profile().measure("net rotation", std::abs(facts_.net_rotation), facts_.net_rotation > 0);
    }
    note_turns_of(crash.robot);
  }

  void note_turns_of(int robot) {
    Heading heading = input_.robots[robot - 1].heading;
    for (int i = 0; i < facts_.commands_run; ++i) {
      const Command& command = input_.commands[i];
      if (command.robot != robot || command.action == Action::forward) continue;
      const int quarters = command.times % static_cast<int>(all_headings.size());
      profile().measure("turn", command.times, command.action, quarters);
      profile().note("turn from", heading, command.action, quarters);
      heading = turned_right(heading, command.action == Action::right ? quarters : -quarters);
    }
  }

  void note_whole_run() {
    const Ending ending = !facts_.crash         ? Ending::ok
                          : facts_.hits_robot() ? Ending::robot
                                                : Ending::wall;
    const auto robots = std::ssize(input_.robots);
    profile().measure("wider by", std::max(input_.width - input_.height, 0), ending);
    profile().measure("higher by", std::max(input_.height - input_.width, 0), ending);
    profile().measure("area", input_.width * input_.height, ending);
    profile().measure("robots", robots, ending, robots == input_.width * input_.height);
    profile().measure("commands run", facts_.commands_run, ending);
    profile().measure("moves", facts_.moves, ending);
    profile().note("paths cross", ending, facts_.enters_vacated_cell, retraces_);
    profile().note("least sizes", ending, input_.width == 1, input_.height == 1, robots == 1);
  }

  /// Carries on, as a program does that misses the rule about the first crash.
  void note_aftermath(const Event& first) {
    crash_.reset();
    for (int i = facts_.commands_run; i < std::ssize(input_.commands); ++i) {
      obey(input_.commands[i]);
    }
    facts_.crashes_again =
        crash_ && (crash_->robot != first.robot || crash_->victim != first.victim);
    profile().note("next crash", first.kind, crash_ ? crash_->kind : Event::Kind::moved,
                   facts_.crashes_again);
  }

  Profile& profile() { return facts_.profile; }

  const Input& input_;
  std::vector<History> histories_;  ///< By robot number.
  Grid<std::uint8_t> last_left_by_;
  bool retraces_ = false;  ///< A robot enters a cell that it has left itself.
  Facts facts_;
};

}  // namespace

Facts facts_of(const Input& input) { return Watcher(input).facts(); }

}  // namespace gauntlet::robots
