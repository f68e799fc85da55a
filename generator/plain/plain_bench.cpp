// How soon inputs made from a format alone show a planted bug, and how small they then become.
// It counts runs, so its figures are the same on every machine.
#include <algorithm>
#include <numeric>
#include <set>

#include <fmt/format.h>

#include "generator/plain/plain.hpp"
#include "generator/shrink/text.hpp"
#include "reference/format/fixtures/formats.hpp"

namespace gauntlet {
namespace {

constexpr int seeds = 10;
constexpr int most_runs = 5000;

struct PlantedBug {
  std::string_view trigger;
  std::string_view format;
  std::function<bool(const Document&)> shows;
};

bool greedy_change_is_wrong(const Document& input) {
  Column coins = input["coin"];
  coins.push_back(1);
  std::sort(coins.rbegin(), coins.rend());
  Column fewest(input["X"][0] + 1, INT32_MAX);
  fewest[0] = 0;
  for (const std::int64_t coin : coins) {
    for (std::int64_t sum = coin; sum < std::ssize(fewest); ++sum) {
      fewest[sum] = std::min(fewest[sum], fewest[sum - coin] + 1);
    }
  }
  std::int64_t left = input["X"][0];
  std::int64_t taken = 0;
  for (const std::int64_t coin : coins) {
    taken += left / coin;
    left %= coin;
  }
  return taken != fewest.back();
}

bool has_overlapping_matches(const Document& input) {
  const Column& text = input["s"];
  const Column& word = input["t"];
  const auto first = std::search(text.begin(), text.end(), word.begin(), word.end());
  if (word.empty() || first == text.end()) return false;
  const auto second = std::search(first + 1, text.end(), word.begin(), word.end());
  return second != text.end() && second - first < std::ssize(word);
}

/// Whether a cell can be reached from the start, but not by steps right and down alone.
bool needs_a_step_back(const Document& input) {
  const Column& cells = input["g"];
  const std::int64_t width = input["C"][0];
  const auto reached = [&](bool may_go_back) {
    std::set<std::int64_t> seen;
    for (Column open = {0}; !open.empty();) {
      const std::int64_t cell = open.back();
      open.pop_back();
      if (cell < 0 || cell >= std::ssize(cells) || cells[cell] == 1) continue;
      if (!seen.insert(cell).second) continue;
      open.push_back(cell + width);
      if ((cell + 1) % width != 0) open.push_back(cell + 1);
      if (may_go_back) open.push_back(cell - width);
      if (may_go_back && cell % width != 0) open.push_back(cell - 1);
    }
    return seen;
  };
  return reached(true) != reached(false);
}

/// Whether one sweep over the edges leaves some distance from vertex 1 too long.
bool needs_a_second_sweep(const Document& input) {
  Column distance(input["N"][0] + 1, INT32_MAX);
  distance[1] = 0;
  const auto sweep = [&] {
    for (std::size_t edge = 0; edge < input["u"].size(); ++edge) {
      std::int64_t& one = distance[input["u"][edge]];
      std::int64_t& other = distance[input["v"][edge]];
      one = std::min(one, other + input["w"][edge]);
      other = std::min(other, one + input["w"][edge]);
    }
    return distance;
  };
  const Column after_one = sweep();
  return after_one != sweep();
}

std::vector<PlantedBug> planted_bugs() {
  return {
      {"A sum passes 32 bits", fixtures::array,
       [](auto& in) { return std::reduce(in["a"].begin(), in["a"].end()) > INT32_MAX; }},
      {"The last slot of an array is used", fixtures::array,
       [](auto& in) { return in["N"][0] == 1000; }},
      {"Greedy change is not the best", "N: 1..100, X: 1..10000\ncoin[N]: 2..10000 distinct",
       greedy_change_is_wrong},
      {"Two matches of a word overlap", fixtures::strings, has_overlapping_matches},
      {"A maze needs a step back", "R: 1..50, C: 1..50\ng: grid(R, C) of [.#]", needs_a_step_back},
      {"A shortest path needs a second sweep", fixtures::graph, needs_a_second_sweep},
      {"A case is shorter than the one before", fixtures::cases,
       [](auto& in) { return !std::is_sorted(in["N"].begin(), in["N"].end()); }},
  };
}

std::string median_and_worst(std::vector<std::size_t> figures) {
  std::sort(figures.begin(), figures.end());
  return fmt::format("{} ({})", figures[figures.size() / 2], figures.back());
}

void print_row(const PlantedBug& bug) {
  const FormatPtr format = parse_format(bug.format);
  const Generator generator = plain_generator(format, {});
  const auto fails = [&](const std::string& text) {
    return bug.shows(read_document(format, text));
  };
  std::vector<std::size_t> runs;
  std::vector<std::size_t> shrinking_runs;
  std::vector<std::size_t> bytes;
  std::vector<std::size_t> text_runs;
  std::vector<std::size_t> text_bytes;
  const TextGuide validator{
      [&](const std::string& text) { return validate_input(format, {}, text).clean == text; },
      true};
  for (std::uint64_t seed = 1; seed <= seeds; ++seed) {
    InputStream next = generator.explore(seed, "");
    std::string input = next().text;
    for (runs.push_back(1); !fails(input); input = next().text) {
      if (++runs.back() > most_runs) return fmt::print("| {} | not found | | | | |\n", bug.trigger);
    }
    const Shrunk shrunk = generator.shrink(input, fails, {.seed = seed});
    shrinking_runs.push_back(shrunk.runs);
    bytes.push_back(shrunk.input.size());
    const Shrunk as_text = shrink_text(input, validator, fails, {});
    text_runs.push_back(as_text.runs);
    text_bytes.push_back(as_text.input.size());
  }
  fmt::print("| {} | {} | {} | {} | {} | {} |\n", bug.trigger, median_and_worst(runs),
             median_and_worst(shrinking_runs), median_and_worst(bytes), median_and_worst(text_runs),
             median_and_worst(text_bytes));
}

}  // namespace
}  // namespace gauntlet

int main() {
  fmt::print(
      "| The bug shows when | Runs to find it | Shrinking runs | Bytes left | Runs with no format "
      "| Bytes left |\n");
  fmt::print("| --- | --- | --- | --- | --- | --- |\n");
  for (const gauntlet::PlantedBug& bug : gauntlet::planted_bugs()) gauntlet::print_row(bug);
}
