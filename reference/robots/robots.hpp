#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "reference/format/document.hpp"
#include "reference/grid.hpp"
#include "reference/reference.hpp"

/// Robots obey commands on a board until one crashes (BOJ 2174).
namespace gauntlet::robots {

/// Where a robot starts. `x` grows east and `y` north, both from 1.
struct Robot {
  int x = 1;
  int y = 1;
  Heading heading = Heading::north;
  bool operator==(const Robot&) const = default;
};

enum class Action : std::uint8_t { left, right, forward };

struct Command {
  int robot = 1;  ///< From 1.
  Action action = Action::forward;
  int times = 1;
  bool operator==(const Command&) const = default;
};

struct Input {
  int width = 1;   ///< A
  int height = 1;  ///< B
  std::vector<Robot> robots;
  std::vector<Command> commands;
  bool operator==(const Input&) const = default;
};

const FormatPtr& format();
Input from_document(const Document& document);
Document to_document(const Input& input);
/// Reads an input that fits the format. Throws IllegalInput.
Input parse(std::string_view text);
std::string to_text(const Input& input);

/// A robot's place on the board as it is drawn, with north at the top.
struct Pose {
  Cell cell;
  Heading heading = Heading::north;
};

/// The number that stands for no robot.
inline constexpr int nobody = 0;

/// One step forward, or all the turning of one command.
struct Event {
  enum class Kind : std::uint8_t { turned, moved, hit_wall, hit_robot };

  Kind kind = Kind::turned;
  int robot = nobody;
  Cell from;
  Cell to;                           ///< The cell entered or hit; `from` for a turn.
  Heading heading = Heading::north;  ///< Afterwards.
  int victim = nobody;
};

/// The line to print for a run that ended so, without its line break.
std::string answer_after(const std::optional<Event>& crash);

using Observer = std::function<void(const Event&)>;

/// The board, command by command. Each virtual function is one rule of the statement.
class Simulation {
 public:
  /// Places the robots. The commands are the caller's to give.
  explicit Simulation(const Input& input);
  virtual ~Simulation() = default;

  /// Carries out a command, unless a robot has crashed before. `observe` may be empty.
  virtual void obey(const Command& command, const Observer& observe = {});
  /// The line to print if no more commands come.
  virtual std::string answer() const { return answer_after(crash_); }

  virtual bool is_wall(Cell cell) const { return !occupants_.contains(cell); }
  /// The robot on a cell that is no wall, or `nobody`.
  virtual int robot_at(Cell cell) const { return occupants_[cell]; }
  const Pose& pose_of(int robot) const { return poses_[robot - 1]; }
  const std::optional<Event>& crash() const { return crash_; }

 protected:
  virtual Event turn(const Command& command);
  virtual Event step_forward(int robot);
  virtual Cell cell_ahead(const Pose& pose) const { return ahead(pose.cell, pose.heading); }
  virtual void move(int robot, Cell to);

  Grid<int> occupants_;
  std::vector<Pose> poses_;
  std::optional<Event> crash_;
};

/// "OK", or the first crash in the statement's words. No final newline.
std::string solve(const Input& input);
std::vector<Event> events(const Input& input);

Trace trace(const Input& input);
/// Draws `simulation`, which has not begun, as it obeys the commands of `input`.
Trace trace(const Input& input, Simulation& simulation);

Reference reference();

}  // namespace gauntlet::robots
