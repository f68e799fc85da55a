#include "generator/shrink/text.hpp"

#include <gtest/gtest.h>

#include "generator/plain/testing.hpp"
#include "reference/format/fixtures/formats.hpp"

namespace gauntlet {
namespace {

TextGuide validator_for(std::string_view format_text) {
  return {[format = parse_format(format_text)](const std::string& input) {
            return validate_input(format, {}, input).clean == input;
          },
          true};
}

StillFails holding(const std::string& piece) {
  return [piece](const std::string& input) { return input.find(piece) != std::string::npos; };
}

TEST(ShrinkText, LowersACountTogetherWithWhatItCounts) {
  const auto shrunk = [](std::string_view format, std::string_view input,
                         const std::string& piece) {
    return shrink_text(input, validator_for(format), holding(piece), {}).input;
  };
  EXPECT_EQ(shrunk(fixtures::array, "5\n10 -20 777 40 50\n", "777"), "1\n777\n");
  EXPECT_EQ(shrunk(fixtures::cases, "3\n2 1\n5 6\n4 3\n1 777 3 4\n1 1\n9\n", "777"),
            "1\n1 1\n777\n");
  EXPECT_EQ(shrunk(fixtures::graph, "4 4\n1 2 5\n2 3 777\n3 4 9\n1 4 2\n", "777"),
            "2 1\n1 2 777\n");
  EXPECT_EQ(shrunk(fixtures::grid, "3 4\n....\n.SE#\n##..\n", "SE"), "1 2\nSE\n");
  EXPECT_EQ(shrunk(fixtures::permutation, "6\n3 6 5 2 1 4\n", "2 1"), "2\n2 1\n");
  EXPECT_EQ(shrunk(fixtures::sentinel, "1 2\n0 1\n3 3\n2 1\n0 0\n", "3 3"), "3 3\n0 0\n");
  EXPECT_EQ(shrunk(fixtures::strings, "abcxyzabc\nabc\n", "xyz").size(), 6);
}

TEST(ShrinkText, KeepsCountsRightAndValuesAsTheyAreWithNoValidator) {
  const std::string input = "6 5\n10 20 30 777 50 60\n1 6\n2 3\n4 4\n5 6\n1 2\n";
  const TextGuide check =
      validator_for("N: 1..9, Q: 1..9\na[N]: 10..999\nrepeat Q:\n  l: 1..N, r: l..N");
  const auto fails = [&](const std::string& candidate) {
    EXPECT_TRUE(check.is_legal(candidate)) << candidate;
    return holding("777")(candidate);
  };
  EXPECT_LE(shrink_text(input, {}, fails, {}).input.size(), input.size() / 2);
}

TEST(ShrinkText, CutsMegabytesDownInFewRuns) {
  std::string input = "200000\n";
  for (int item = 0; item < 200'000; ++item) {
    input +=
        std::to_string(item == 123'456 ? -777 : 1'000'000 + item) + (item < 199'999 ? " " : "\n");
  }
  const Shrunk shrunk = shrink_text(input, {}, holding("-777"), {});
  EXPECT_LE(shrunk.input.size(), 30);
  EXPECT_LE(shrunk.runs, 60);
}

TEST(ShrinkText, RunsOnlyWhatTheValidatorTakesForAnyLayout) {
  Random random(1);
  for (const std::string_view text : fixtures::all) {
    const TextGuide guide = validator_for(text);
    std::string best = to_text(random_document(parse_format(text), random, 40));
    const auto fails_by_chance = [&](const std::string& input) {
      EXPECT_TRUE(guide.is_legal(input) && input.size() <= best.size()) << text << input;
      if (random.one_in(4)) best = input;
      return best == input;
    };
    const Shrunk shrunk = shrink_text(std::string(best), guide, fails_by_chance, {.runs = 100});
    EXPECT_EQ(shrunk.input, best);
  }
}

}  // namespace
}  // namespace gauntlet
