#include <algorithm>
#include <cstdlib>
#include <utility>

#include "checker/robots/checker.hpp"
#include "reference/robots/robots.hpp"

namespace gauntlet::robots {
namespace {

/// The variation that a `Misreading`, made from an input and `details`, plays out.
template <typename Misreading, typename... Details>
Variation playing(Details... details) {
  return {.predict =
              [=](std::string_view text) {
                const Input input = parse(text);
                Misreading simulation(input, details...);
                for (const Command& command : input.commands) simulation.obey(command, {});
                return simulation.answer() + '\n';
              },
          .trace =
              [=](std::string_view text) {
                const Input input = parse(text);
                Misreading simulation(input, details...);
                return trace(input, simulation);
              }};
}

/// The coordinates that a program takes to be on the board, both ends included.
struct Extent {
  int west = 1;
  int east = 1;
  int south = 1;
  int north = 1;

  bool holds(int x, int y) const { return west <= x && x <= east && south <= y && y <= north; }
};

using Measure = Extent (*)(int width, int height);

Extent swapped(int width, int height) { return {1, height, 1, width}; }
// These two come from programs that turn y into a row, counted from the top.
Extent swapped_below_top(int width, int height) { return {1, height, height - width + 1, height}; }
Extent top_at_width(int width, int height) { return {1, width, width - height + 1, width}; }
Extent short_at_far_sides(int width, int height) { return {1, width - 1, 1, height - 1}; }
Extent long_at_near_sides(int width, int height) { return {0, width, 0, height}; }
Extent long_at_far_sides(int width, int height) { return {1, width + 1, 1, height + 1}; }

class OtherWalls : public Simulation {
 public:
  OtherWalls(const Input& input, Measure measure)
      : Simulation(input), extent_(measure(input.width, input.height)) {
    occupants_ = occupants_.with_margin(std::abs(input.width - input.height) + 1);
  }
  bool is_wall(Cell cell) const override {
    return !extent_.holds(cell.column + 1, occupants_.rows() - cell.row);
  }

 private:
  Extent extent_;
};

/// A program that also sizes its array by `measure` has no place for a robot that starts outside.
Variation with_array_sized_by(Measure measure) {
  Variation variation = playing<OtherWalls>(measure);
  variation.predict = [measure, predict = variation.predict](std::string_view text) {
    const Input input = parse(text);
    const Extent extent = measure(input.width, input.height);
    const bool fit = std::all_of(input.robots.begin(), input.robots.end(), [&](const Robot& robot) {
      return extent.holds(robot.x, robot.y);
    });
    return fit ? predict(text) : std::nullopt;
  };
  return variation;
}

using Reread = void (*)(Command&);

void swap_sides(Command& command) {
  if (command.action == Action::forward) return;
  command.action = command.action == Action::left ? Action::right : Action::left;
}
void turn_once(Command& command) {
  if (command.action != Action::forward) command.times = 1;
}
void drop_full_circles(Command& command) { command.times %= std::ssize(all_headings); }

class OtherCommands : public Simulation {
 public:
  OtherCommands(const Input& input, Reread reread) : Simulation(input), reread_(reread) {}
  void obey(const Command& command, const Observer& observe) override {
    Command changed = command;
    reread_(changed);
    Simulation::obey(changed, observe);
  }

 private:
  Reread reread_;
};

struct MovedRobotIsFirst : Simulation {
  using Simulation::Simulation;
  void move(int robot, Cell to) override {
    Simulation::move(robot, to);
    occupants_[to] = 1;
  }
};

struct OldCellKept : Simulation {
  using Simulation::Simulation;
  void move(int robot, Cell to) override {
    const Cell from = pose_of(robot).cell;
    Simulation::move(robot, to);
    occupants_[from] = robot;
  }
};

struct NewCellBlank : Simulation {
  using Simulation::Simulation;
  void move(int robot, Cell to) override {
    Simulation::move(robot, to);
    occupants_[to] = nobody;
  }
};

struct TurnErasesRobot : Simulation {
  using Simulation::Simulation;
  Event turn(const Command& command) override {
    occupants_[pose_of(command.robot).cell] = nobody;
    return Simulation::turn(command);
  }
};

struct NorthIsDown : Simulation {
  using Simulation::Simulation;
  Cell cell_ahead(const Pose& pose) const override {
    const bool vertical = pose.heading == Heading::north || pose.heading == Heading::south;
    return vertical ? behind(pose.cell, pose.heading) : ahead(pose.cell, pose.heading);
  }
};

enum class Leap : std::uint8_t { only_into_wall, always };

/// Takes a whole move in one step.
class Leaps : public Simulation {
 public:
  Leaps(const Input& input, Leap when) : Simulation(input), when_(when) {}
  void obey(const Command& command, const Observer& observe) override {
    const Pose& pose = pose_of(command.robot);
    const bool leaps =
        command.action == Action::forward &&
        (when_ == Leap::always || is_wall(ahead(pose.cell, pose.heading, command.times)));
    stride_ = leaps ? command.times : 1;
    Simulation::obey({command.robot, command.action, command.times / stride_}, observe);
  }
  Cell cell_ahead(const Pose& pose) const override {
    return ahead(pose.cell, pose.heading, stride_);
  }

 private:
  Leap when_;
  int stride_ = 1;
};

struct GoesOnAfterCrash : Simulation {
  using Simulation::Simulation;
  void obey(const Command& command, const Observer& observe) override {
    const std::optional<Event> earlier = std::exchange(crash_, std::nullopt);
    Simulation::obey(command, observe);
    if (crash_) {
      reports += (reports.empty() ? "" : "\n") + Simulation::answer();
    } else {
      crash_ = earlier;
    }
  }

  std::string reports;
};

struct PrintsEveryCrash : GoesOnAfterCrash {
  using GoesOnAfterCrash::GoesOnAfterCrash;
  std::string answer() const override { return crash_ ? reports : Simulation::answer(); }
};

struct AlwaysEndsWithOk : Simulation {
  using Simulation::Simulation;
  std::string answer() const override { return Simulation::answer() + (crash_ ? "\nOK" : ""); }
};

struct NeverSaysOk : Simulation {
  using Simulation::Simulation;
  std::string answer() const override { return crash_ ? Simulation::answer() : ""; }
};

struct RolesSwapped : Simulation {
  using Simulation::Simulation;
  Event step_forward(int robot) override {
    const Event event = Simulation::step_forward(robot);
    if (event.kind == Event::Kind::hit_robot) std::swap(crash_->robot, crash_->victim);
    return event;
  }
};

struct VictimFromZero : Simulation {
  using Simulation::Simulation;
  Event step_forward(int robot) override {
    const Event event = Simulation::step_forward(robot);
    if (event.kind == Event::Kind::hit_robot) --crash_->victim;
    return event;
  }
};

struct AllFromZero : VictimFromZero {
  using VictimFromZero::VictimFromZero;
  Event step_forward(int robot) override {
    const Event event = VictimFromZero::step_forward(robot);
    if (crash_) --crash_->robot;
    return event;
  }
};

}  // namespace

std::vector<Mistake> mistakes() {
  return {
      {"axes-swapped",
       "The board's width and height are confused.",
       "A is the width and bounds x; B is the height and bounds y.",
       {playing<OtherWalls>(swapped), playing<OtherWalls>(swapped_below_top),
        playing<OtherWalls>(top_at_width), with_array_sized_by(swapped)}},
      {"moved-robot-id",
       "A robot that has moved is recorded as robot 1.",
       "A robot keeps its number wherever it goes.",
       {playing<MovedRobotIsFirst>()}},
      {"turn-erases-robot",
       "Turning clears the robot's cell, so others pass through it.",
       "A robot that turns stays where it is, and can be hit.",
       {playing<TurnErasesRobot>()}},
      {"wall-before-robot",
       "A move that would end off the board is taken to hit the wall, even with a robot in the "
       "way.",
       "A robot moves one cell at a time, and the first thing that it meets is the crash.",
       {playing<Leaps>(Leap::only_into_wall)}},
      {"jumps-over-robots",
       "Only the last cell of a move is checked, so robots jump over each other.",
       "A robot moves one cell at a time, and each step can be a crash.",
       {playing<Leaps>(Leap::always)}},
      {"y-axis-flipped",
       "North leads towards y = 1, as if y were a row counted from the top.",
       "y grows to the north.",
       {playing<NorthIsDown>()}},
      {"left-right-swapped",
       "L turns the robot right, and R turns it left.",
       "L takes north to west, and R takes north to east.",
       {playing<OtherCommands>(swap_sides)}},
      {"turns-once",
       "A turn is made once, whatever its count.",
       "L and R are repeated, just as F is.",
       {playing<OtherCommands>(turn_once)}},
      {"moves-modulo-four",
       "The count of a move is cut down modulo 4.",
       "Four turns change nothing, but four steps go four cells.",
       {playing<OtherCommands>(drop_full_circles)}},
      {"old-cell-not-cleared",
       "A cell still counts as taken after its robot has left.",
       "A robot blocks only the cell that it stands on now.",
       {playing<OldCellKept>()}},
      {"new-cell-not-marked",
       "A robot that has moved is not recorded in its new cell, so nothing can hit it.",
       "A robot blocks the cell that it stands on now.",
       {playing<NewCellBlank>()}},
      {"last-crash-reported",
       "Commands still run after a crash, and a later crash replaces it.",
       "Only the first crash counts.",
       {playing<GoesOnAfterCrash>()}},
      {"every-crash-printed",
       "Commands still run after a crash, and each crash is printed.",
       "The output is one line, for the first crash.",
       {playing<PrintsEveryCrash>()}},
      {"ok-after-crash",
       "OK is printed even after a crash.",
       "The output is one line, and it is OK only when no robot crashes.",
       {playing<AlwaysEndsWithOk>()}},
      {"ok-never-printed",
       "Nothing is printed when no robot crashes.",
       "If all the commands are carried out safely, the output is OK.",
       {playing<NeverSaysOk>()}},
      {"crash-roles-swapped",
       "The robot that was hit is named first.",
       "In \"Robot X crashes into robot Y\", X is the one that moves.",
       {playing<RolesSwapped>()}},
      {"victim-from-zero",
       "The number of the robot that was hit is one too small.",
       "Robots are numbered from 1.",
       {playing<VictimFromZero>()}},
      {"robots-from-zero",
       "Every robot's number is printed one too small.",
       "Robots are numbered from 1.",
       {playing<AllFromZero>()}},
      {"board-too-small",
       "The last row and column are taken for the wall.",
       "x = A and y = B are on the board.",
       {playing<OtherWalls>(short_at_far_sides)}},
      {"board-too-large",
       "A robot can stand one cell outside the board.",
       "x is in 1..A and y is in 1..B.",
       {playing<OtherWalls>(long_at_near_sides), playing<OtherWalls>(long_at_far_sides)}},
  };
}

}  // namespace gauntlet::robots
