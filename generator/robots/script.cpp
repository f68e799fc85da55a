#include "generator/robots/script.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <utility>

#include "generator/robots/limits.hpp"
#include "generator/steer/sizes.hpp"

namespace gauntlet::robots {
namespace {

constexpr int whole_turn = all_headings.size();

Action either_turn(Random& random) { return random.one_in(2) ? Action::left : Action::right; }

}  // namespace

Input placed(Random& random, int width, int height, int robots) {
  int columns = width;
  int rows = height;
  if (random.one_in(3)) {
    // Huddled robots meet often, even on a large board.
    while (std::max(columns, rows) > 3 && columns * rows > 6 * robots) {
      int& longer = columns > rows ? columns : rows;
      longer = (longer + 1) / 2;
    }
  }
  const int west = random.one_in(3) ? 0 : width - columns;
  const int south = random.one_in(3) ? 0 : height - rows;

  Input input{width, height};
  Grid<std::uint8_t> taken(rows, columns);
  while (std::ssize(input.robots) < robots) {
    const Cell cell{edgy(random, 0, rows - 1), edgy(random, 0, columns - 1)};
    if (std::exchange(taken[cell], 1) != 0) continue;
    input.robots.push_back(
        {west + cell.column + 1, south + cell.row + 1, random.pick(all_headings)});
  }
  random.shuffle(input.robots);
  return input;
}

Command blind_command(Random& random, int robots) {
  return {edgy(random, 1, robots), random.one_in(2) ? Action::forward : either_turn(random),
          random.one_in(2) ? random.between(1, whole_turn) : edgy(random, 1, most_times)};
}

Script::Script(Input input, Random& random, Reach reach)
    : input_(std::move(input)),
      board_(input_),
      random_(random),
      reach_(reach),
      long_turns_(random.one_in(2)),
      long_moves_(random.one_in(2)) {
  const int robots = static_cast<int>(input_.robots.size());
  cast_.resize(random.pick(std::array{1, 2, 2, 3, 5, robots}));
  for (int& robot : cast_) robot = edgy(random, 1, robots);
  // Tables that are one place short lose the last robot.
  if (random.one_in(3)) cast_.back() = robots;
}

int Script::actor() { return random_.pick(cast_); }

int Script::other_than(int robot) {
  const int robots = static_cast<int>(input_.robots.size());
  int other = random_.one_in(4) ? robots : actor();
  while (other == robot && robots > 1) other = edgy(random_, 1, robots);
  return other;
}

void Script::wander(int commands) {
  while (commands-- > 0) {
    const int robot = actor();
    if (random_.one_in(4)) {
      turn(robot);
    } else {
      move(robot);
    }
  }
}

void Script::spin(int robot, int commands) {
  const Action side = either_turn(random_);
  const int least = most_times - random_.between(0, whole_turn - 1);
  while (commands-- > 0) give({robot, side, random_.between(least, most_times)});
}

void Script::move(int robot) {
  const int room = room_ahead(robot, board_.pose_of(robot).heading);
  if (room == 0) return turn(robot);
  give({robot, Action::forward, long_moves_ ? room : edgy(random_, 1, room)});
}

void Script::dash(int robot) {
  const int room = room_ahead(robot, board_.pose_of(robot).heading);
  if (room > 0) give({robot, Action::forward, room});
}

void Script::turn(int robot) {
  // Mostly towards a free cell: only a move shows whether a turn went right.
  const Pose pose = board_.pose_of(robot);
  int quarters = 0;
  for (int tries = 0; tries < whole_turn; ++tries) {
    quarters = random_.between(0, whole_turn - 1);
    const Cell next = ahead(pose.cell, turned_right(pose.heading, quarters));
    if (!board_.is_wall(next) && board_.robot_at(next) == nobody) break;
  }
  turn_by(robot, quarters);
}

void Script::turn_round(int robot) { face(robot, reversed(board_.pose_of(robot).heading)); }

void Script::hit_wall(int robot) {
  const Heading heading =
      random_.one_in(2) ? board_.pose_of(robot).heading : random_.pick(all_headings);
  charge(robot, heading, room_ahead(robot, heading) + 1);
}

void Script::hit_robot(int robot, int victim) {
  if (robot == victim) return hit_wall(robot);
  const Cell from = board_.pose_of(robot).cell;
  const Cell to = board_.pose_of(victim).cell;
  std::array legs{
      std::pair(to.row < from.row ? Heading::north : Heading::south, std::abs(to.row - from.row)),
      std::pair(to.column < from.column ? Heading::west : Heading::east,
                std::abs(to.column - from.column))};
  random_.shuffle(legs);
  if (legs[1].second == 0) std::swap(legs[0], legs[1]);
  if (const auto [heading, steps] = legs[0]; steps > 0) {
    face(robot, heading);
    give({robot, Action::forward, steps});
  }
  charge(robot, legs[1].first, legs[1].second);
}

Input Script::padded_to(int commands) && {
  const auto written = std::ssize(input_.commands);
  while (std::ssize(input_.commands) < commands) turn_by(actor(), 0);
  std::ranges::rotate(input_.commands, input_.commands.begin() + written);
  return std::move(input_);
}

Input Script::followed_to(int commands) && {
  while (std::ssize(input_.commands) < commands) {
    input_.commands.push_back(blind_command(random_, static_cast<int>(input_.robots.size())));
  }
  return std::move(input_);
}

void Script::give(Command command) {
  input_.commands.push_back(command);
  board_.obey(command);
}

void Script::face(int robot, Heading heading) {
  const int quarters = static_cast<int>(heading) - static_cast<int>(board_.pose_of(robot).heading);
  if (quarters != 0) turn_by(robot, (quarters + whole_turn) % whole_turn);
}

void Script::turn_by(int robot, int quarters_clockwise) {
  const Action side = either_turn(random_);
  int times = side == Action::right ? quarters_clockwise : whole_turn - quarters_clockwise;
  if (times == 0) times = whole_turn;
  if (long_turns_) times += whole_turn * edgy(random_, 0, most_times / whole_turn - 1);
  give({robot, side, times});
}

void Script::charge(int robot, Heading heading, int steps) {
  face(robot, heading);
  if (reach_ == Reach::beyond || (reach_ == Reach::either && random_.one_in(2))) {
    const int past_wall = std::max(input_.width, input_.height);
    steps = random_.one_in(2) ? past_wall : edgy(random_, steps, most_times);
  }
  give({robot, Action::forward, steps});
}

int Script::room_ahead(int robot, Heading heading) const {
  for (int room = 0;; ++room) {
    const Cell next = ahead(board_.pose_of(robot).cell, heading, room + 1);
    if (board_.is_wall(next) || board_.robot_at(next) != nobody) return room;
  }
}

}  // namespace gauntlet::robots
