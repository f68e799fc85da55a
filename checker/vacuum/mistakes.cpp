#include "checker/vacuum/checker.hpp"
#include "reference/vacuum/vacuum.hpp"

namespace gauntlet::vacuum {
namespace {

/// The variation that a `Run`, made from an input and `details`, plays out.
template <typename Run, typename... Details>
Variation playing(Details... details) {
  return {.predict =
              [=](std::string_view text) {
                Run run(parse(text), details...);
                while (!run.over()) run.step();
                return std::to_string(run.answer()) + '\n';
              },
          .trace =
              [=](std::string_view text) {
                Run run(parse(text), details...);
                return trace(run);
              }};
}

struct StartMarkedAs : Simulation {
  StartMarkedAs(const Input& input, Square mark) : Simulation(input) { room_[position_] = mark; }
};

struct StartNotCounted : Simulation {
  explicit StartNotCounted(const Input& input) : Simulation(input) { cleaned_ = 0; }
};

struct BacksThroughWalls : Simulation {
  using Simulation::Simulation;
  bool stops_reverse(Cell cell) const override { return room_.on_border(cell); }
};

struct CleansWallsItBacksOnto : BacksThroughWalls {
  using BacksThroughWalls::BacksThroughWalls;
  Event back_up() override {
    const Event event = Simulation::back_up();
    if (room_[position_] == Square::wall) clean_here();
    return event;
  }
};

struct NeverBacksUp : Simulation {
  using Simulation::Simulation;
  bool stops_reverse(Cell /*cell*/) const override { return true; }
};

struct TurnsRight : Simulation {
  using Simulation::Simulation;
  Heading turned(Heading heading) const override { return turned_right(heading); }
};

/// `Turning` with `side` and its opposite mistaken for each other at the start. A table of steps
/// that is mirrored in this way also turns left into right.
template <typename Turning>
struct Mirrored : Turning {
  Mirrored(const Input& input, Heading side) : Turning(input) {
    Heading& heading = this->heading_;
    if (heading == side || heading == reversed(side)) heading = reversed(heading);
  }
};

struct LooksBeforeTurning : Simulation {
  using Simulation::Simulation;
  Event advance() override {
    heading_ = turned_right(heading_);  // The first left turn undoes this.
    return Simulation::advance();
  }
};

struct AheadNeverChecked : Simulation {
  using Simulation::Simulation;
  bool has_dirty_neighbour() const override {
    return is_dirty(ahead(position_, turned_left(heading_))) ||
           is_dirty(behind(position_, heading_)) ||
           is_dirty(ahead(position_, turned_right(heading_)));
  }
};

struct HeadingNotUpdated : Simulation {
  using Simulation::Simulation;
  Event advance() override {
    const Heading before = heading_;
    const Event event = Simulation::advance();
    heading_ = before;
    return event;
  }
};

struct ReverseCounted : Simulation {
  using Simulation::Simulation;
  Event back_up() override {
    const Event event = Simulation::back_up();
    if (!stopped_) ++cleaned_;
    return event;
  }
};

struct BacksForward : Simulation {
  using Simulation::Simulation;
  Event back_up() override {
    heading_ = reversed(heading_);
    Event event = Simulation::back_up();
    event.heading = heading_ = reversed(heading_);
    return event;
  }
};

/// Goes back the way that it came, as a depth-first search does.
class RetracesItsPath : public Simulation {
 public:
  using Simulation::Simulation;
  Event advance() override { return path_.emplace_back(Simulation::advance()); }
  Event back_up() override {
    if (path_.empty()) return Simulation::back_up();
    heading_ = path_.back().heading;
    path_.pop_back();
    return Simulation::back_up();
  }

 private:
  std::vector<Event> path_;
};

}  // namespace

std::vector<Mistake> mistakes() {
  return {
      {"start-is-wall",
       "The starting cell is treated as a wall once it is clean.",
       "The robot can back over any clean floor, and only a real wall stops it.",
       {playing<StartMarkedAs>(Square::wall)}},
      {"backs-through-walls",
       "Only the room's border stops the robot from backing up, so it backs through inner walls.",
       "Any wall behind the robot stops it.",
       {playing<BacksThroughWalls>(), playing<CleansWallsItBacksOnto>()}},
      {"never-backs-up",
       "The robot stops as soon as no neighbour is dirty, as if clean floor were a wall.",
       "With no dirt beside it the robot backs up, over clean floor too, until a wall stops it.",
       {playing<NeverBacksUp>()}},
      {"cleans-all-reachable",
       "All the floor that can be reached is cleaned, as by a search that goes on after the robot "
       "should have stopped.",
       "The robot stops for good at the first wall behind it, even if dirt is left.",
       {playing<RetracesItsPath>()}},
      {"turns-right",
       "The robot turns right.",
       "It turns left: north, west, south, east.",
       {playing<TurnsRight>()}},
      {"looks-before-turning",
       "The robot goes straight on when the cell ahead is dirty.",
       "It turns left first, so the cell ahead is the last that it tries.",
       {playing<LooksBeforeTurning>()}},
      {"ahead-never-checked",
       "The robot tries only three sides, and misses dirt straight ahead.",
       "All four neighbours count; the fourth turn faces ahead again.",
       {playing<AheadNeverChecked>()}},
      {"heading-not-updated",
       "After moving to a dirty cell the robot has its old heading again.",
       "It keeps facing the way that it has just moved.",
       {playing<HeadingNotUpdated>()}},
      {"backs-forward",
       "With no dirt beside it the robot steps forward.",
       "It steps backward, and it is the wall behind that stops it.",
       {playing<BacksForward>()}},
      {"east-west-swapped",
       "Heading 1 is taken for west, and 3 for east.",
       "0 is north, 1 is east, 2 is south and 3 is west.",
       {playing<Mirrored<Simulation>>(Heading::east),
        playing<Mirrored<TurnsRight>>(Heading::east)}},
      {"y-axis-flipped",
       "North leads to the next row, down the page.",
       "Row 0 is the northmost, so north takes 1 from the row.",
       {playing<Mirrored<TurnsRight>>(Heading::north)}},
      {"start-not-counted",
       "The count is one too small, as when the starting cell is left out.",
       "The robot cleans the cell that it starts on, and that one counts.",
       {playing<StartNotCounted>()}},
      {"start-left-dirty",
       "The starting cell is counted but not marked as clean, so it can be cleaned again.",
       "The robot cleans the cell that it starts on before anything else.",
       {playing<StartMarkedAs>(Square::dirty)}},
      {"reverse-counted",
       "A step back is counted as a cleaned cell.",
       "A cell counts once, when it goes from dirty to clean.",
       {playing<ReverseCounted>()}},
  };
}

}  // namespace gauntlet::vacuum
