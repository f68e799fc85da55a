#include <fmt/format.h>

#include "reference/sketch.hpp"
#include "reference/vacuum/vacuum.hpp"

namespace gauntlet::vacuum {
namespace {

Look look_of(Square square) {
  if (square == Square::wall) return {Tile::wall};
  return {square == Square::clean ? Tile::visited : Tile::empty};
}

std::string deed(const Event& event, int cleaned) {
  const std::string_view heading = name_of(event.heading);
  const std::string place = fmt::format("({}, {})", event.to.row, event.to.column);
  switch (event.kind) {
    case Event::Kind::advanced:
      return fmt::format("goes {} and cleans {}, which makes {}", heading, place, cleaned);
    case Event::Kind::backed:
      return fmt::format("finds no dirt and backs up to {}, facing {}", place, heading);
    case Event::Kind::stopped:
      return fmt::format("finds no dirt, cannot back up to {}, and stops", place);
  }
  return {};
}

}  // namespace

Trace trace(Simulation& simulation) {
  const Grid<Square>& room = simulation.room();
  Sketch sketch({.rows = room.rows(),
                 .columns = room.columns(),
                 .legend = {{Tile::actor, "robot"},
                            {Tile::empty, "dirty floor"},
                            {Tile::visited, "clean floor"},
                            {Tile::wall, "wall"}}});
  const auto redraw = [&](Cell cell) {
    const Look floor = look_of(room[cell]);
    const Look robot{.tile = Tile::actor, .heading = simulation.heading(), .floor = floor.tile};
    sketch.draw(cell, cell == simulation.position() ? robot : floor);
  };

  const Cell start = simulation.position();
  sketch.begin_frame(fmt::format("start: cleans ({}, {}), facing {}", start.row, start.column,
                                 name_of(simulation.heading())),
                     true);
  room.for_each_cell(redraw);

  Event::Kind before = Event::Kind::advanced;
  for (int move = 1; !simulation.over(); ++move) {
    const Event event = simulation.step();
    sketch.begin_frame(fmt::format("move {}: {}", move, deed(event, simulation.answer())),
                       std::exchange(before, event.kind) != event.kind);
    redraw(event.from);
    redraw(simulation.position());
    if (event.kind == Event::Kind::stopped) sketch.mark_crash(event.to);
  }
  return std::move(sketch).finish(std::to_string(simulation.answer()));
}

Trace trace(const Input& input) {
  Simulation simulation(input);
  return trace(simulation);
}

}  // namespace gauntlet::vacuum
