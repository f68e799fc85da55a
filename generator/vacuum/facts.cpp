#include "generator/vacuum/facts.hpp"

#include <algorithm>
#include <array>
#include <bitset>

namespace gauntlet::vacuum {
namespace {

constexpr int sides = all_headings.size();

/// Runs an input and takes notes.
class Watcher final : Simulation {
 public:
  explicit Watcher(const Input& input) : Simulation(input), input_(input) {
    facts_.furthest = input.start;
  }

  Facts facts() && {
    Event event = step();
    for (; event.kind != Event::Kind::stopped; event = step()) {
      ++facts_.moves;
      if (event.kind == Event::Kind::backed) {
        watch_reverse(event);
      } else {
        watch_advance(event);
      }
    }
    survey_room();
    note_start();
    note_stop(event);
    note_whole_run();
    return std::move(facts_);
  }

 private:
  void watch_reverse(const Event& event) {
    ++reverse_;
    if (event.to == input_.start) start_met_at_ = reverse_;
  }

  void watch_advance(const Event& event) {
    if (reverse_ > 0) note_reverse(event);
    facts_.moves_to_last_cleaning = facts_.moves;
    turns_ += event.turns;
    const bool straight_on = event.turns == sides;
    straight_ = straight_on ? straight_ + 1 : 1;
    longest_straight_ = std::max(longest_straight_, straight_);
    facts_.furthest = {std::max(facts_.furthest.row, event.to.row),
                       std::max(facts_.furthest.column, event.to.column)};
  }

  /// A reverse that `advance` ends.
  void note_reverse(const Event& advance) {
    const Heading heading = turned_right(advance.heading, advance.turns);
    facts_.longest_reverse = std::max(facts_.longest_reverse, reverse_);
    backward_steps_ += reverse_;
    ++facts_.reverses;
    profile().measure("reverse", reverse_, heading);
    profile().note("turns after a reverse", heading, advance.turns);
    const bool had_choice = std::ranges::any_of(
        all_headings, [&](Heading side) { return is_dirty(ahead(advance.from, side)); });
    forks_[static_cast<std::size_t>(heading)] += had_choice ? 1 : 0;
    if (start_met_at_ > 0) {
      facts_.backs_over_start = true;
      profile().measure("cleaned before backing over the start", cleaned_, heading);
      profile().note("backs over the start", heading, start_met_at_ < reverse_);
    }
    reverse_ = start_met_at_ = straight_ = 0;
  }

  void survey_room() {
    facts_.cleaned = facts_.floor = cleaned_;
    room_.for_each_cell([&](Cell cell) {
      if (!is_dirty(cell)) return;
      ++facts_.floor;
      facts_.leaves_reachable_dirt =
          facts_.leaves_reachable_dirt || std::ranges::any_of(all_headings, [&](Heading side) {
            return room_[ahead(cell, side)] == Square::clean;
          });
    });
  }

  void note_start() {
    std::bitset<sides> walls;
    for (int i = 0; i < sides; ++i) {
      walls[i] = input_.room[ahead(input_.start, turned_right(input_.heading, i))] == Square::wall;
    }
    const Cell mirror{input_.start.column, input_.start.row};
    profile().note("walls around the start", walls.to_ulong());
    profile().note("first heading", input_.heading, walls.count(), facts_.leaves_reachable_dirt);
    profile().note("start with row and column swapped", room_.contains(mirror));
    profile().measure("start row", input_.start.row, facts_.moves > 0);
    profile().measure("start column", input_.start.column, facts_.moves > 0);
    profile().measure("start far out", input_.start.row + input_.start.column);
  }

  void note_stop(const Event& stop) {
    const Cell beyond = behind(stop.to, stop.heading);
    const Square there = room_.contains(beyond) ? room_[beyond] : Square::wall;
    facts_.floor_beyond_last_wall = there != Square::wall;
    profile().note("stop", stop.heading, room_.on_border(stop.to), there,
                   facts_.leaves_reachable_dirt);
    profile().note("stops on the start", stop.from == input_.start, facts_.leaves_reachable_dirt);
    profile().measure("last reverse", reverse_);
    if (room_.on_border(stop.to)) {
      profile().measure("stops at the border", stop.to.row + stop.to.column, stop.heading);
    }
  }

  /// Where dirt is left, the answer depends on the very path, so most slips change it.
  void note_whole_run() {
    const bool dirt = facts_.leaves_reachable_dirt;
    const int rows = room_.rows();
    const int columns = room_.columns();
    const bool all_cleaned = cleaned_ == (rows - 2) * (columns - 2);
    profile().measure("wider by", std::max(columns - rows, 0), dirt, all_cleaned);
    profile().measure("higher by", std::max(rows - columns, 0), dirt, all_cleaned);
    profile().measure("furthest row", facts_.furthest.row, dirt, rows > columns);
    profile().measure("furthest column", facts_.furthest.column, dirt, rows < columns);
    profile().measure("cleaned", cleaned_, dirt);
    profile().measure("left dirty", facts_.floor - cleaned_, dirt);
    profile().measure("useful moves", facts_.moves_to_last_cleaning, dirt);
    profile().measure("useful moves for 16 cells",
                      16 * facts_.moves_to_last_cleaning / (rows * columns));
    profile().measure("turns", turns_, dirt);
    profile().measure("straight run", longest_straight_, dirt);
    profile().measure("reverses", facts_.reverses);
    profile().measure("backward steps", backward_steps_);
    for (std::size_t i = 0; i < forks_.size(); ++i) profile().measure("forks", forks_[i], i);
  }

  Profile& profile() { return facts_.profile; }

  const Input& input_;
  Facts facts_;
  int reverse_ = 0;       ///< Backward steps since the last advance.
  int start_met_at_ = 0;  ///< Which of them entered the starting cell, or 0.
  int straight_ = 0;
  int longest_straight_ = 0;
  int turns_ = 0;
  int backward_steps_ = 0;
  std::array<int, sides> forks_{};  ///< By heading: reverses that end with a choice of ways.
};

}  // namespace

Facts facts_of(const Input& input) { return Watcher(input).facts(); }

}  // namespace gauntlet::vacuum
