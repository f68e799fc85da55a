#include "checker/snake/checker.hpp"

#include <algorithm>

#include "checker/range.hpp"
#include "reference/snake/snake.hpp"

namespace gauntlet::snake {
namespace {

constexpr int first_apple_line = 3;

std::optional<Violation> apple_on_start(const Document& document) {
  const Column& rows = document["row"];
  const Column& columns = document["col"];
  for (int i = 0; i < std::ssize(rows); ++i) {
    if (rows[i] == 1 && columns[i] == 1) {
      return Violation{first_apple_line + i,
                       "row and col are 1 1, but no apple may lie where the snake starts"};
    }
  }
  return std::nullopt;
}

std::optional<std::string> impossible_second(std::string_view text, std::string_view output) {
  const Input input = parse(text);
  const int straight_runs = static_cast<int>(input.turns.size()) + 1;
  const int latest =
      std::min(straight_runs * (input.size - 1) + 1, input.turns.back().second + input.size);
  return number_out_of_range(output, 2, latest,
                             "the first move is safe, and a straight run ends within N seconds");
}

}  // namespace

Rule rule() { return apple_on_start; }

Checker checker() {
  return {
      .validate = [](std::string_view saved) { return validate_input(format(), rule(), saved); },
      .out_of_range = impossible_second,
      .mistakes = mistakes()};
}

}  // namespace gauntlet::snake
