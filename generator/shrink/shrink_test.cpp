#include "generator/shrink/shrink.hpp"

#include <algorithm>
#include <set>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "generator/plain/plain.hpp"
#include "generator/plain/testing.hpp"
#include "reference/format/fixtures/formats.hpp"

namespace gauntlet {
namespace {

Document array_of(const std::string& text) {
  return read_document(parse_format(fixtures::array), text);
}

bool has_a_seven(const std::string& input) { return input.find('7') != std::string::npos; }

TEST(Shrink, RunsOnlyCandidatesThatAreLegalNewAndNoLonger) {
  Random random(1);
  for (const std::string_view text : fixtures::all) {
    const FormatPtr format = parse_format(text);
    const Document start = random_document(format, random, 50);
    std::string best = to_text(start);
    std::set<std::string> seen = {best};
    const auto fails_by_chance = [&](const std::string& input) {
      EXPECT_EQ(validate_input(format, {}, input).clean, input) << text;
      EXPECT_TRUE(seen.insert(input).second) << text << input;
      EXPECT_LE(input.size(), best.size()) << text << input;
      if (random.one_in(6)) best = input;
      return best == input;
    };
    const Shrunk shrunk = shrink(start, {}, fails_by_chance, {.runs = 300});
    EXPECT_EQ(shrunk.input, best);
    EXPECT_EQ(shrunk.runs, seen.size() - 1);
  }
}

TEST(Shrink, KeepsSentinelsCommandsLiteralsAndBordersWhileItCuts) {
  const auto shrunk = [](std::string_view format, std::string_view input) {
    return shrink(read_document(parse_format(format), input), {}, has_a_seven, {}).input;
  };
  EXPECT_EQ(shrunk(fixtures::sentinel_cases, "1 2\n3 4\n2 2\n5 6\n7 8\n0\n"), "1 1\n7\n0\n");
  EXPECT_EQ(shrunk(fixtures::commands, "9 5\npush 30\npop\nsum 2 4\npush 7\ntop\n"),
            "1 2\npush 7\nsum 1 1\n");
  EXPECT_EQ(shrunk(fixtures::literals, "3\n[5,7,-9]\n12:30\nat e4 {x, yy}\n"),
            "0\n[]\n07:00\nat a1 {}\n");
  const Document maze = read_document(parse_format(fixtures::walled),
                                      "5 6\n######\n#. R.#\n#....#\n# .B.#\n######\n");
  EXPECT_THAT(shrink(maze, {}, [](const std::string&) { return true; }, {}).input,
              testing::StartsWith("4 4\n####\n#"));
}

TEST(Shrink, KeepsARuleThatTheFormatCannotSay) {
  const ShrinkGuide guide{.rule = [](const Document& document) -> std::optional<Violation> {
    if (document["N"][0] % 2 == 0) return std::nullopt;
    return Violation{1, "N is odd"};
  }};
  EXPECT_EQ(shrink(array_of("6\n5 4 3 7 2 1\n"), guide, has_a_seven, {}).input, "2\n0 7\n");
}

TEST(Shrink, EndsWithTheBestSoFarWhenItsRunsAreSpent) {
  const Shrunk shrunk = shrink(array_of("6\n7 4 3 5 2 1\n"), {}, has_a_seven, {.runs = 1});
  EXPECT_EQ(shrunk.input, "1\n7\n");
  EXPECT_EQ(shrunk.runs, 1);
  EXPECT_FALSE(shrunk.locally_minimal);
  EXPECT_TRUE(shrink(array_of("6\n7 4 3 5 2 1\n"), {}, has_a_seven, {}).locally_minimal);
}

TEST(Shrink, MakesNoRunOnceItIsToldToStop) {
  int runs = 0;
  const auto never = [&](const std::string&) { return ++runs < 0; };
  const Shrunk shrunk =
      shrink(array_of("4\n9 9 9 9\n"), {}, never, {.should_stop = [&] { return runs == 3; }});
  EXPECT_EQ(runs, 3);
  EXPECT_EQ(shrunk.input, "4\n9 9 9 9\n");
  EXPECT_FALSE(shrunk.locally_minimal);
}

constexpr auto is_a_lone_secret = [](const std::string& input) {
  return input == "3\n111 222 333\n" || input == "1\n4242\n";
};

TEST(Shrink, UsesAProblemsOwnPass) {
  const Pass own{"guess",
                 [](const Document&, const Offer& offer) { offer(array_of("1\n4242\n")); }};
  EXPECT_EQ(shrink(array_of("3\n111 222 333\n"), {.passes = {own}}, is_a_lone_secret, {}).input,
            "1\n4242\n");
}

TEST(Shrink, LeavesALocalMinimumByAFreshInput) {
  const ShrinkGuide guide{.fresh_inputs = [](std::uint64_t) {
    return [next = 4200]() mutable { return array_of("1\n" + std::to_string(next++) + "\n"); };
  }};
  EXPECT_EQ(shrink(array_of("3\n111 222 333\n"), guide, is_a_lone_secret, {}).input, "1\n4242\n");
}

TEST(Shrink, LowersValuesEvenWhenCuttingCouldUseUpEveryRun) {
  const FormatPtr format = parse_format(fixtures::array);
  Document start(format);
  start["N"] = {1000};
  for (int item = 0; item < 1000; ++item) start["a"].push_back(1'000'000 + item);
  const auto is_long = [&](const std::string& input) { return std::stoi(input) >= 900; };
  const Document shrunk = read_document(format, shrink(start, {}, is_long, {.runs = 300}).input);
  EXPECT_EQ(shrunk["a"], Column(900, 0));
}

TEST(Shrink, GivesTheSameResultForTheSameSeed) {
  const Generator generator = plain_generator(parse_format(fixtures::array), {});
  const auto runs_of = [&] {
    std::vector<std::string> runs;
    const auto record = [&](const std::string& input) { return runs.emplace_back(input).empty(); };
    generator.shrink("3\n111 222 333\n", record, {.seed = 5});
    return runs;
  };
  EXPECT_EQ(runs_of(), runs_of());
}

}  // namespace
}  // namespace gauntlet
