#include "generator/robots/relations.hpp"

#include <algorithm>
#include <charconv>
#include <numeric>
#include <string>

#include "generator/robots/changes.hpp"
#include "generator/robots/facts.hpp"
#include "generator/robots/limits.hpp"
#include "generator/robots/script.hpp"

namespace gauntlet::robots {
namespace {

using Changed = std::optional<Relation::Changed>;

/// `output` with each robot's number replaced, and all else left as it is.
std::string with_numbers(std::string_view output, const std::vector<int>& numbers) {
  std::string translated;
  while (!output.empty()) {
    std::size_t robot = 0;
    const char* end = std::from_chars(output.data(), output.data() + output.size(), robot).ptr;
    const std::string_view piece = output.substr(0, std::max<std::size_t>(end - output.data(), 1));
    const bool is_robot = robot >= 1 && robot <= numbers.size();
    translated += is_robot ? std::to_string(numbers[robot - 1]) : std::string(piece);
    output.remove_prefix(piece.size());
  }
  return translated;
}

Changed rotate_board(std::string_view text, Random& random) {
  return {{to_text(rotated(parse(text), random.between(1, 3)))}};
}

Changed mirror_board(std::string_view text, Random&) { return {{to_text(mirrored(parse(text)))}}; }

Changed renumber_robots(std::string_view text, Random& random) {
  const Input input = parse(text);
  if (input.robots.size() == 1) return std::nullopt;
  std::vector<int> numbers(input.robots.size());
  std::iota(numbers.begin(), numbers.end(), 1);
  while (std::ranges::is_sorted(numbers)) random.shuffle(numbers);
  return {{to_text(renumbered(input, numbers)),
           [numbers](std::string_view output) { return with_numbers(output, numbers); }}};
}

Changed split_command(std::string_view text, Random& random) {
  Input input = parse(text);
  std::vector<int> splittable;
  for (int i = 0; i < std::ssize(input.commands); ++i) {
    if (input.commands[i].times > 1) splittable.push_back(i);
  }
  if (splittable.empty() || input.commands.size() == most_commands) return std::nullopt;
  const auto second = input.commands.begin() + random.pick(splittable);
  Command first = *second;
  first.times = random.between(1, second->times - 1);
  second->times -= first.times;
  input.commands.insert(second, first);
  return {{to_text(input)}};
}

Changed append_commands(std::string_view text, Random& random) {
  Input input = parse(text);
  const int room = most_commands - static_cast<int>(input.commands.size());
  if (room == 0 || !facts_of(input).crash) return std::nullopt;
  for (int more = random.between(1, std::min(room, 3)); more > 0; --more) {
    input.commands.push_back(blind_command(random, static_cast<int>(input.robots.size())));
  }
  return {{to_text(input)}};
}

}  // namespace

std::vector<Relation> relations() {
  return {
      {"rotate-board", "rotating the board keeps the answer", rotate_board},
      {"mirror-board", "mirroring the board, with L and R swapped, keeps the answer", mirror_board},
      {"renumber-robots", "renumbering the robots changes only the numbers in the answer",
       renumber_robots},
      {"split-command", "splitting a command in two keeps the answer", split_command},
      {"append-commands", "commands added after a crash keep the answer", append_commands},
  };
}

}  // namespace gauntlet::robots
