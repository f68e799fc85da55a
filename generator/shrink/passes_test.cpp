// Tests of quality: from large random inputs, a failure shrinks to exactly the smallest that shows
// it.
#include <algorithm>
#include <map>
#include <numeric>
#include <set>

#include <gtest/gtest.h>

#include "generator/plain/plain.hpp"
#include "generator/plain/testing.hpp"
#include "generator/shrink/shrink.hpp"
#include "reference/embedded.hpp"
#include "reference/format/fixtures/formats.hpp"

namespace gauntlet {
namespace {

using Bug = std::function<bool(const Document&)>;
using Texts = std::set<std::string>;

/// What the passes, with no fresh inputs, make of ten large failing inputs in 300 runs each.
Texts minima(std::string_view format_text, const Bug& bug) {
  const FormatPtr format = parse_format(format_text);
  const auto fails = [&](const std::string& input) { return bug(read_document(format, input)); };
  Texts results;
  Random random(1);
  for (int found = 0, tries = 0; found < 10 && tries < 10'000; ++tries) {
    const Document start = random_document(format, random, 80);
    if (!bug(start)) continue;
    ++found;
    results.insert(shrink(start, {}, fails, {.runs = 300}).input);
  }
  return results;
}

std::set<std::size_t> lengths_of(const Texts& texts) {
  std::set<std::size_t> lengths;
  for (const std::string& text : texts) lengths.insert(text.size());
  return lengths;
}

std::set<std::size_t> as_long_as(std::string_view text) { return {text.size()}; }

std::string_view builtin(const std::string& problem) {
  return content_of(builtin_formats(), problem + "/input.format");
}

std::int64_t greatest(const Column& values) {
  return values.empty() ? INT64_MIN : *std::max_element(values.begin(), values.end());
}

bool has_twins(const Column& values) {
  return std::set(values.begin(), values.end()).size() < values.size();
}

std::map<std::int64_t, int> degrees_in(const Document& graph) {
  std::map<std::int64_t, int> degrees;
  for (const char* end : {"u", "v"}) {
    for (const std::int64_t vertex : graph[end]) ++degrees[vertex];
  }
  return degrees;
}

TEST(ShrinkArray, FindsTheExactThresholdOfAValue) {
  EXPECT_EQ(minima(fixtures::array, [](auto& in) { return greatest(in["a"]) > 46340; }),
            Texts{"1\n46341\n"});
  EXPECT_EQ(minima(fixtures::wide, [](auto& in) { return greatest(in["a"]) > INT32_MAX; }),
            Texts{"1\n2147483648\n"});
  EXPECT_EQ(minima(fixtures::decimals, [](auto& in) { return greatest(in["x"]) > 314; }),
            Texts{"1\n3.15 0.00\n"});
}

TEST(ShrinkArray, KeepsOnlyTheSignThatMatters) {
  EXPECT_EQ(minima(fixtures::array, [](auto& in) { return greatest(in["a"]) < 0; }),
            Texts{"1\n-1\n"});
}

TEST(ShrinkArray, LeavesOnePairOutOfOrder) {
  const Bug is_unsorted = [](auto& in) { return !std::is_sorted(in["a"].begin(), in["a"].end()); };
  EXPECT_EQ(minima(fixtures::array, is_unsorted), Texts{"2\n1 0\n"});
}

TEST(ShrinkArray, LowersEqualValuesTogether) {
  const Bug bug = [](auto& in) {
    Column large = in["a"];
    std::erase_if(large, [](std::int64_t value) { return value < 1000; });
    return has_twins(large);
  };
  EXPECT_EQ(minima(fixtures::array, bug), Texts{"2\n1000 1000\n"});
}

TEST(ShrinkArray, GathersASumIntoOneValue) {
  const Bug bug = [](auto& in) { return std::reduce(in["a"].begin(), in["a"].end()) >= 500; };
  EXPECT_EQ(minima("N: 1..100\na[N]: 1..999", bug), Texts{"1\n500\n"});
}

TEST(ShrinkArray, MovesQueriesWithTheValuesThatTheyCover) {
  const Bug covers_a_rise = [](auto& in) {
    for (std::size_t query = 0; query < in["l"].size(); ++query) {
      if (in["a"][in["l"][query] - 1] < in["a"][in["r"][query] - 1]) return true;
    }
    return false;
  };
  EXPECT_EQ(minima(fixtures::queries, covers_a_rise), Texts{"2 1\n1 2\n1 2\n"});
}

TEST(ShrinkArray, KeepsEachKindOfQueryWithItsOwnFields) {
  const Bug asks_after_an_update = [](auto& in) {
    return !std::is_sorted(in["kind"].begin(), in["kind"].end());
  };
  EXPECT_EQ(minima(fixtures::two_kinds, asks_after_an_update), Texts{"1 2\n2 1 0\n1 1 1\n"});
}

TEST(ShrinkString, RenamesLettersAndKeepsTheirPattern) {
  const Bug has_aba = [](auto& in) {
    const Column& s = in["s"];
    for (std::size_t at = 2; at < s.size(); ++at) {
      if (s[at] == s[at - 2] && s[at] != s[at - 1]) return true;
    }
    return false;
  };
  EXPECT_EQ(minima(fixtures::strings, has_aba), Texts{"aba\n\n"});
}

TEST(ShrinkString, LowersALetterThatTwoStringsShare) {
  const Bug same_ends = [](auto& in) { return !in["t"].empty() && in["s"].back() == in["t"][0]; };
  EXPECT_EQ(minima(fixtures::strings, same_ends), Texts{"a\na\n"});
}

TEST(ShrinkString, RemovesBracketsInPairs) {
  const Bug is_balanced_and_deep = [](auto& in) {
    int depth = 0;
    int deepest = 0;
    for (const std::int64_t closes : in["s"]) {
      depth += closes == 1 ? -1 : 1;
      if (depth < 0) return false;
      deepest = std::max(deepest, depth);
    }
    return depth == 0 && deepest >= 2;
  };
  EXPECT_EQ(minima("s: string(1..40) of [()]", is_balanced_and_deep), Texts{"(())\n"});
}

TEST(ShrinkGrid, DropsRowsAndColumnsAroundItsMarks) {
  const Bug wall_right_of_start = [](auto& in) {
    const Column& cells = in["g"];
    const auto start = std::find(cells.begin(), cells.end(), 2) - cells.begin();
    return (start + 1) % in["C"][0] != 0 && cells[start + 1] == 1;
  };
  for (const std::string& text : minima(fixtures::grid, wall_right_of_start)) {
    EXPECT_LE(text.size(), std::string("2 3\nS#.\n..E\n").size()) << text;
  }
  const Bug wall_below_wall = [](auto& in) {
    for (std::size_t cell = in["C"][0]; cell < in["g"].size(); ++cell) {
      if (in["g"][cell] == 1 && in["g"][cell - in["C"][0]] == 1) return true;
    }
    return false;
  };
  EXPECT_EQ(minima("R: 1..40, C: 1..40\ng: grid(R, C) of [.#]", wall_below_wall),
            Texts{"2 1\n#\n#\n"});
}

TEST(ShrinkPermutation, KeepsAPatternOfRanks) {
  const Bug has_a_peak = [](auto& in) {
    const Column& p = in["p"];
    for (std::size_t at = 2; at < p.size(); ++at) {
      if (p[at] < p[at - 2] && p[at - 2] < p[at - 1]) return true;
    }
    return false;
  };
  EXPECT_EQ(minima(fixtures::permutation, has_a_peak), Texts{"3\n2 3 1\n"});
}

TEST(ShrinkPermutation, KeepsACycle) {
  const Bug has_a_cycle_of_three = [](auto& in) {
    const auto next = [&](std::int64_t from) { return in["p"][from - 1]; };
    return std::any_of(in["p"].begin(), in["p"].end(), [&](std::int64_t start) {
      return next(start) != start && next(next(next(start))) == start;
    });
  };
  EXPECT_EQ(lengths_of(minima(fixtures::permutation, has_a_cycle_of_three)),
            as_long_as("3\n2 3 1\n"));
}

TEST(ShrinkTree, ContractsEdgesDownToAFork) {
  const Bug has_a_fork = [](auto& in) {
    const auto degrees = degrees_in(in);
    return std::any_of(degrees.begin(), degrees.end(), [](auto& at) { return at.second >= 3; });
  };
  EXPECT_EQ(minima(fixtures::tree, has_a_fork), Texts{"4\n0 0 0 0\n1 2\n1 3\n1 4\n"});
}

TEST(ShrinkTree, KeepsEachWeightWithItsVertex) {
  const Bug has_a_heavy_inner_vertex = [](auto& in) {
    const auto degrees = degrees_in(in);
    return std::any_of(degrees.begin(), degrees.end(), [&](auto& at) {
      return at.second >= 2 && in["weight"][at.first - 1] >= 50;
    });
  };
  EXPECT_EQ(lengths_of(minima(fixtures::tree, has_a_heavy_inner_vertex)),
            as_long_as("3\n0 0 50\n1 3\n2 3\n"));
}

TEST(ShrinkTree, HangsTheChildrenOfALostVertexFromItsParent) {
  const Bug is_deep = [](auto& in) {
    Column depths = {0};
    for (const std::int64_t parent : in["parent"]) depths.push_back(depths[parent - 1] + 1);
    return greatest(depths) >= 4;
  };
  EXPECT_EQ(minima(fixtures::parents, is_deep), Texts{"5\n1 2 3 4\n"});
}

TEST(ShrinkGraph, ContractsACycleToATriangle) {
  const Bug has_a_cycle = [](auto& in) { return in["M"][0] >= in["N"][0]; };
  EXPECT_EQ(minima(fixtures::graph, has_a_cycle), Texts{"3 3\n1 2 1\n1 3 1\n2 3 1\n"});
}

TEST(ShrinkGraph, DropsTheVerticesThatNoEdgeNeeds) {
  const Bug has_a_join = [](auto& in) { return has_twins(in["v"]); };
  EXPECT_EQ(minima(fixtures::dag, has_a_join), Texts{"3 2\n0 2\n1 2\n"});
}

TEST(ShrinkCases, KeepsTheOneCaseThatFails) {
  EXPECT_EQ(minima(fixtures::cases, [](auto& in) { return greatest(in["K"]) >= 3; }),
            Texts{"1\n3 3\n1 1 1\n"});
}

TEST(ShrinkCases, KeepsTwoWhenOneSpoilsTheNext) {
  const Bug sees_stale_values = [](auto& in) {
    return !std::is_sorted(in["N"].begin(), in["N"].end());
  };
  EXPECT_EQ(minima(fixtures::cases, sees_stale_values), Texts{"2\n2 1\n1 1\n1 1\n1\n"});
}

TEST(ShrinkRobots, RenumbersCommandsAndClosesUpTheBoard) {
  const Bug moves_a_robot_that_has_another_to_its_east = [](auto& in) {
    for (std::size_t command = 0; command < in["robot"].size(); ++command) {
      const std::int64_t robot = in["robot"][command] - 1;
      if (in["action"][command] == 2 && in["x"][robot] < greatest(in["x"])) return true;
    }
    return false;
  };
  EXPECT_EQ(lengths_of(minima(builtin("robots"), moves_a_robot_that_has_another_to_its_east)),
            as_long_as("2 1\n2 1\n1 1 N\n2 1 N\n1 F 1\n"));
}

TEST(ShrinkVacuum, MovesTheStartWithItsRowAndColumn) {
  const Bug starts_between_walls = [](auto& in) {
    const std::int64_t column = in["c"][0];
    const auto cell = in["cell"].begin() + in["r"][0] * in["M"][0] + column;
    return column > 0 && column + 1 < in["M"][0] && cell[-1] == 1 && cell[0] == 0 && cell[1] == 1;
  };
  EXPECT_EQ(lengths_of(minima(builtin("vacuum"), starts_between_walls)),
            as_long_as("3 3\n0 1 0\n1 0 1\n0 0 0\n0 0 0\n"));
}

TEST(ShrinkSnake, SlidesTurnsEarlierAndKeepsTheTimeBetweenThem) {
  const Bug turns_back_at_once = [](auto& in) {
    for (std::size_t turn = 1; turn < in["X"].size(); ++turn) {
      const bool right_twice = in["turn"][turn - 1] == 1 && in["turn"][turn] == 1;
      if (right_twice && in["X"][turn] == in["X"][turn - 1] + 1) return true;
    }
    return false;
  };
  EXPECT_EQ(minima(builtin("snake"), turns_back_at_once), Texts{"2\n0\n2\n1 D\n2 D\n"});
}

}  // namespace
}  // namespace gauntlet
