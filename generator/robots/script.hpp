#pragma once

#include <vector>

#include "generator/random.hpp"
#include "reference/robots/robots.hpp"

namespace gauntlet::robots {

/// A board with robots on it, scattered or huddled in a corner, and no commands yet.
Input placed(Random& random, int width, int height, int robots);

/// Any command for one of `robots`, with no care for what it hits.
Command blind_command(Random& random, int robots);

/// Whether the command that crashes ends there, or has steps left over.
enum class Reach : std::uint8_t { exact, beyond, either };

/// Writes commands while it watches the board, so that robots crash only when they are meant to.
/// Each script has its own habits: which robots act, how far they turn and how far they go.
class Script {
 public:
  /// The most commands that a `hit_` function writes.
  static constexpr int longest_hit = 4;

  /// `input` has no commands.
  Script(Input input, Random& random, Reach reach = Reach::either);

  /// One of the few robots that get most commands.
  int actor();
  /// A robot other than `robot`, unless it is alone.
  int other_than(int robot);

  /// Safe commands.
  void wander(int commands);
  /// Turns that all go one way and are nearly as long as turns can be.
  void spin(int robot, int commands);
  /// A safe move, or a turn where there is no room for one.
  void move(int robot);
  /// A move right up to whatever is ahead, if there is room.
  void dash(int robot);
  void turn(int robot);
  void turn_round(int robot);

  /// These two hit any robot that is in the way instead. A robot sent at itself hits the wall.
  void hit_wall(int robot);
  void hit_robot(int robot, int victim);

  /// The input, brought up to `commands` with whole turns before all else.
  Input padded_to(int commands) &&;
  /// The input, brought up to `commands` with blind ones after all else.
  Input followed_to(int commands) &&;

 private:
  void give(Command command);
  void face(int robot, Heading heading);
  void turn_by(int robot, int quarters_clockwise);
  void charge(int robot, Heading heading, int steps);
  int room_ahead(int robot, Heading heading) const;

  Input input_;
  Simulation board_;
  Random& random_;
  std::vector<int> cast_;
  Reach reach_;
  bool long_turns_;
  bool long_moves_;
};

}  // namespace gauntlet::robots
