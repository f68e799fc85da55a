#include "checker/robots/checker.hpp"

#include <set>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "checker/range.hpp"
#include "reference/robots/robots.hpp"
#include "reference/text/text.hpp"

namespace gauntlet::robots {
namespace {

std::optional<std::string> impossible_crash(std::string_view text, std::string_view output) {
  const std::string said = fmt::format("{}", fmt::join(words_in(output), " "));
  if (said == "OK") return std::nullopt;

  const Input input = parse(text);
  std::set<int> movers;
  for (const Command& command : input.commands) {
    if (command.action == Action::forward) movers.insert(command.robot);
  }
  for (const int mover : movers) {
    const std::string opening = fmt::format("Robot {} crashes into ", mover);
    if (!said.starts_with(opening)) continue;
    const std::string_view obstacle = std::string_view(said).substr(opening.size());
    if (obstacle == "the wall") return std::nullopt;
    for (int victim = 1; victim <= std::ssize(input.robots); ++victim) {
      if (victim != mover && obstacle == fmt::format("robot {}", victim)) return std::nullopt;
    }
  }
  return fmt::format(
      "the output is \"{}\", but must be OK, or say that a robot with an F command crashes into "
      "the wall or into another of robots 1..{}",
      printable_line(said, 60), input.robots.size());
}

}  // namespace

Rule rule() {
  return [](const Document&) -> std::optional<Violation> { return std::nullopt; };
}

Checker checker() {
  return {.validate = [](std::string_view saved) { return validate_input(format(), {}, saved); },
          .out_of_range = impossible_crash,
          .mistakes = mistakes()};
}

}  // namespace gauntlet::robots
