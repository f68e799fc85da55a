#include <algorithm>

#include <fmt/format.h>

#include "reference/sketch.hpp"
#include "reference/snake/snake.hpp"

namespace gauntlet::snake {
namespace {

std::string deed(const Event& event, const Simulation& after) {
  const std::string_view heading = name_of(event.heading);
  const std::string place = fmt::format("({}, {})", event.head.row + 1, event.head.column + 1);
  switch (event.kind) {
    case Event::Kind::moved: return fmt::format("moves {} to {}", heading, place);
    case Event::Kind::ate: return fmt::format("eats the apple at {}", place);
    case Event::Kind::hit_wall: return fmt::format("hits the wall, heading {}", heading);
    case Event::Kind::hit_body:
      return fmt::format("hits its own {} at {}",
                         event.head == after.body().front() ? "tail" : "body", place);
  }
  return {};
}

std::string caption_of(const Event& event, const Simulation& after) {
  std::string caption = fmt::format("second {}: {}", event.second, deed(event, after));
  if (event.turn) caption += fmt::format(", then turns {}", name_of(after.heading()));
  return caption;
}

/// Goes by where the snake is, which a mistaken simulation's record of the cells may not.
Look look_of(const Simulation& simulation, Cell cell) {
  if (cell == simulation.head()) return {Tile::actor, simulation.heading()};
  const std::deque<Cell>& body = simulation.body();
  if (std::find(body.rbegin(), body.rend(), cell) != body.rend()) return {Tile::trail};
  return {simulation.has_apple(cell) ? Tile::item : Tile::empty};
}

}  // namespace

Trace trace(int size, Simulation& simulation) {
  Sketch sketch({.rows = size,
                 .columns = size,
                 .row_axis = {1, 1},
                 .column_axis = {1, 1},
                 .legend = {{Tile::actor, "head"}, {Tile::trail, "body"}, {Tile::item, "apple"}}});
  const auto redraw = [&](Cell cell) { sketch.draw(cell, look_of(simulation, cell)); };

  sketch.begin_frame(
      fmt::format("start: the snake is at (1, 1), heading {}", name_of(simulation.heading())),
      true);
  for (int row = 0; row < size; ++row) {
    for (int column = 0; column < size; ++column) redraw({row, column});
  }

  while (!simulation.over()) {
    const Cell neck = simulation.head();
    const Event event = simulation.step();
    sketch.begin_frame(caption_of(event, simulation),
                       event.kind != Event::Kind::moved || event.turn || simulation.over());
    redraw(neck);
    redraw(simulation.head());
    if (event.vacated) redraw(*event.vacated);
    if (event.kind == Event::Kind::hit_wall || event.kind == Event::Kind::hit_body) {
      sketch.mark_crash(event.head);
    }
  }
  return std::move(sketch).finish(std::to_string(simulation.answer()));
}

Trace trace(const Input& input) {
  Simulation simulation(input);
  return trace(input.size, simulation);
}

}  // namespace gauntlet::snake
