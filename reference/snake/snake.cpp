#include "reference/snake/snake.hpp"

#include <fmt/format.h>

namespace gauntlet::snake {

Simulation::Simulation(const Input& input) : board_(input.size, input.size), turns_(input.turns) {
  board_[start_cell].body = true;
  for (const Apple apple : input.apples) place_apple(cell_of(apple));
}

Event Simulation::step() {
  const Cell next = ahead(head(), heading_);
  Event event{.second = ++second_, .head = next, .heading = heading_};

  // The tail has not moved yet, so its cell is as deadly as the rest of the body.
  if (is_wall(next) || is_body(next)) {
    event.kind = is_wall(next) ? Event::Kind::hit_wall : Event::Kind::hit_body;
    crashed_ = true;
    return event;
  }
  move_head(next);
  if (has_apple(next)) {
    event.kind = Event::Kind::ate;
    eat(next);
  } else {
    event.vacated = body_.front();
    if (!move_tail()) event.vacated.reset();
  }
  event.turn = turn_if_due();
  return event;
}

void Simulation::move_head(Cell to) {
  body_.push_back(to);
  board_[to].body = true;
}

bool Simulation::move_tail() {
  board_[body_.front()].body = false;
  body_.pop_front();
  return true;
}

std::optional<Side> Simulation::turn_if_due() {
  if (turns_made_ == turns_.size() || turns_[turns_made_].second != second_) return std::nullopt;
  const Side side = turns_[turns_made_++].side;
  turn(side);
  return side;
}

void Simulation::turn(Side side) {
  heading_ = side == Side::left ? turned_left(heading_) : turned_right(heading_);
}

int solve(const Input& input) {
  Simulation simulation(input);
  while (!simulation.over()) simulation.step();
  return simulation.answer();
}

std::vector<Event> events(const Input& input) {
  std::vector<Event> seen;
  for (Simulation simulation(input); !simulation.over();) seen.push_back(simulation.step());
  return seen;
}

Reference reference() {
  return {.solve = [](std::string_view text) { return fmt::format("{}\n", solve(parse(text))); },
          .trace = [](std::string_view text) { return trace(parse(text)); }};
}

}  // namespace gauntlet::snake
