#include "reference/vacuum/vacuum.hpp"

#include <algorithm>

#include <fmt/format.h>

namespace gauntlet::vacuum {

Simulation::Simulation(const Input& input)
    : room_(input.room), position_(input.start), heading_(input.heading) {
  clean_here();
}

Event Simulation::step() { return has_dirty_neighbour() ? advance() : back_up(); }

bool Simulation::has_dirty_neighbour() const {
  return std::any_of(all_headings.begin(), all_headings.end(),
                     [&](Heading side) { return is_dirty(ahead(position_, side)); });
}

Event Simulation::advance() {
  const Cell from = position_;
  int turns = 0;
  do {
    heading_ = turned(heading_);
    ++turns;
  } while (!is_dirty(ahead(position_, heading_)));
  position_ = ahead(position_, heading_);
  clean_here();
  return {Event::Kind::advanced, from, position_, heading_, turns};
}

Event Simulation::back_up() {
  const Cell from = position_;
  const Cell to = behind(position_, heading_);
  if (stops_reverse(to)) {
    stopped_ = true;
    return {Event::Kind::stopped, from, to, heading_};
  }
  position_ = to;
  return {Event::Kind::backed, from, to, heading_};
}

void Simulation::clean_here() {
  room_[position_] = Square::clean;
  ++cleaned_;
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

}  // namespace gauntlet::vacuum
