#include "generator/plain/plain.hpp"

#include <algorithm>
#include <numeric>
#include <set>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "generator/plain/builder.hpp"
#include "generator/plain/testing.hpp"
#include "reference/format/fixtures/formats.hpp"
#include "reference/format/format.hpp"

namespace gauntlet {
namespace {

using testing::Each;
using testing::ElementsAre;

Document from_scenario(std::string_view format_text, std::string_view name, Size size = 50,
                       std::uint64_t seed = 1) {
  const FormatPtr format = parse_format(format_text);
  Random random(seed);
  for (const Scenario& scenario : plain_generator(format, {}).scenarios) {
    if (scenario.name == name) return read_document(format, scenario.make(random, size));
  }
  throw std::out_of_range("no such scenario");
}

std::size_t most_edges_at_a_vertex(const Document& tree) {
  std::vector<std::size_t> degrees(tree["N"][0] + 1);
  for (const char* end : {"u", "v"}) {
    for (const std::int64_t vertex : tree[end]) ++degrees[vertex];
  }
  return *std::max_element(degrees.begin(), degrees.end());
}

TEST(PlainGenerator, MakesOnlyLegalCleanInputsInEveryScenario) {
  Random random(1);
  for (const std::string_view text : fixtures::all) {
    const FormatPtr format = parse_format(text);
    for (const Scenario& scenario : plain_generator(format, {}).scenarios) {
      for (const Size size : {0, 5, 10, 20, 50, 100}) {
        const std::string input = scenario.make(random, size);
        const Validation validation = validate_input(format, {}, input);
        ASSERT_EQ(validation.clean, input) << text << scenario.name;
        ASSERT_TRUE(validation.quirks.empty()) << text << input;
      }
    }
  }
}

TEST(PlainGenerator, MeetsTheRulesOfAFormatByDesignAndNotByLuck) {
  Random random(2);
  for (const std::string_view text : fixtures::all) {
    int legal = 0;
    for (Size size = 51; size <= 100; ++size) {
      legal += find_violation(build_document(parse_format(text), {.size = size}, random)) ? 0 : 1;
    }
    EXPECT_GE(legal, 48) << text;
  }
}

TEST(PlainGenerator, ReachesBothBoundsOfEveryFieldInItsTestSet) {
  for (const std::string_view text : {fixtures::array, fixtures::wide, fixtures::strings,
                                      fixtures::tree, fixtures::queries, fixtures::cases}) {
    const FormatPtr format = parse_format(text);
    std::vector<std::set<std::int64_t>> seen(format->fields.size());
    for (const GeneratedInput& input : plain_generator(format, {}).test_set()) {
      const Document document = read_document(format, input.text);
      for (FieldId id = 0; id < seen.size(); ++id) {
        seen[id].insert(document.column(id).begin(), document.column(id).end());
      }
    }
    for (FieldId id = 0; id < seen.size(); ++id) {
      const Field& field = format->fields[id];
      EXPECT_EQ((Range{*seen[id].begin(), *seen[id].rbegin()}), field.extent) << text << field.name;
    }
  }
}

TEST(PlainGenerator, ListsTheSameTestSetEachTimeWithSmallCasesFirst) {
  const Generator generator = plain_generator(parse_format(fixtures::queries), {});
  const auto texts = [&] {
    std::vector<std::string> all;
    for (const GeneratedInput& input : generator.test_set()) all.push_back(input.text);
    return all;
  };
  const std::vector<std::string> first = texts();
  EXPECT_EQ(first, texts());
  EXPECT_LE(first.front().size(), 12);
  EXPECT_TRUE(std::is_sorted(first.begin(), first.end(),
                             [](auto& one, auto& other) { return one.size() < other.size(); }));
}

TEST(PlainGenerator, ExploresFromTinyInputsUpToTheLargest) {
  const FormatPtr format = parse_format(fixtures::array);
  const Generator generator = plain_generator(format, {});
  InputStream next = generator.explore(7, "");
  InputStream twin = generator.explore(7, "");
  Column sizes;
  std::set<std::string> scenarios;
  for (int run = 0; run < 200; ++run) {
    const GeneratedInput input = next();
    ASSERT_EQ(input.text, twin().text);
    sizes.push_back(read_document(format, input.text)["N"][0]);
    scenarios.insert(input.scenario);
  }
  EXPECT_THAT(Column(sizes.begin(), sizes.begin() + 20), Each(testing::Le(6)));
  EXPECT_THAT(sizes, testing::Contains(1000));
  EXPECT_EQ(scenarios.size(), generator.scenarios.size());
}

TEST(PlainGenerator, KeepsToOneScenarioWhenAsked) {
  InputStream next = plain_generator(parse_format(fixtures::array), {}).explore(1, "sorted");
  for (int run = 0; run < 120; ++run) EXPECT_EQ(next().scenario, "sorted");
}

TEST(PlainScenario, ShowsWhatItsNameSays) {
  EXPECT_THAT(from_scenario(fixtures::array, "smallest")["N"], ElementsAre(1));
  EXPECT_THAT(from_scenario(fixtures::array, "largest")["N"], ElementsAre(1000));
  EXPECT_THAT(from_scenario(fixtures::array, "lowest")["a"], Each(-1'000'000'000));
  EXPECT_THAT(from_scenario(fixtures::array, "highest")["a"], Each(1'000'000'000));

  const Column rising = from_scenario(fixtures::array, "sorted", 100)["a"];
  EXPECT_TRUE(std::is_sorted(rising.begin(), rising.end()) && rising.front() < rising.back());
  Column falling(500);
  std::iota(falling.rbegin(), falling.rend(), 1);
  EXPECT_EQ(from_scenario(fixtures::permutation, "reversed", 100)["p"], falling);
  const Column mirrored = from_scenario(fixtures::strings, "mirrored", 100)["s"];
  EXPECT_EQ(mirrored, Column(mirrored.rbegin(), mirrored.rend()));
  const Column repeated = from_scenario(fixtures::array, "repeated", 100)["a"];
  EXPECT_LT(std::set(repeated.begin(), repeated.end()).size(), 300);

  EXPECT_EQ(most_edges_at_a_vertex(from_scenario(fixtures::tree, "path", 100)), 2);
  EXPECT_EQ(most_edges_at_a_vertex(from_scenario(fixtures::tree, "star", 100)), 499);
  EXPECT_THAT(from_scenario(fixtures::cases, "many-small")["T"], ElementsAre(100));
}

TEST(PlainScenario, LowersACountThatTheRulesCannotHonour) {
  EXPECT_THAT(from_scenario(fixtures::crowded, "largest")["N"], ElementsAre(6 * 6));
  EXPECT_THAT(from_scenario(fixtures::graph, "largest")["M"], ElementsAre(40 * 39 / 2));
  EXPECT_THAT(from_scenario(fixtures::ordered, "largest")["N"], ElementsAre(60));
}

TEST(PlainScenario, StopsAtAStatedSizeWhereTheBoundsAllowBillionsOfValues) {
  const Document document =
      from_scenario("T: 1..10^4\nrepeat T:\n  N: 1..10^5\n  a[N]: 10^17..10^18", "largest");
  EXPECT_EQ(document["N"][0], 100'000);
  EXPECT_NEAR(static_cast<double>(to_text(document).size()), 16 << 20, 2 << 20);
}

TEST(PlainGenerator, KeepsARuleThatTheFormatCannotSay) {
  const FormatPtr format = parse_format(fixtures::array);
  const Rule has_a_pair = [](const Document& document) -> std::optional<Violation> {
    const Column& values = document["a"];
    if (std::set(values.begin(), values.end()).size() < values.size()) return std::nullopt;
    return Violation{2, "no value comes twice"};
  };
  InputStream next = plain_generator(format, has_a_pair).explore(1, "");
  for (int run = 0; run < 120; ++run) EXPECT_FALSE(has_a_pair(read_document(format, next().text)));
}

TEST(PlainGenerator, VariesAnEarlierInputWhenChanceSeldomMeetsARule) {
  const FormatPtr format = parse_format("a: 1..300, b: 1..10^9");
  int calls = 0;
  const Rule rare = [&](const Document& document) -> std::optional<Violation> {
    ++calls;
    if (document["a"][0] % 40 == 37) return std::nullopt;
    return Violation{1, "a is not 37 more than a multiple of 40"};
  };
  InputStream next = plain_generator(format, rare).explore(1, "");
  std::set<std::string> inputs;
  for (int run = 0; run < 50; ++run) inputs.insert(next().text);
  EXPECT_LT(calls, 50 * 50);
  EXPECT_GE(inputs.size(), 45);
  for (const std::string& input : inputs) EXPECT_FALSE(rare(read_document(format, input)));
}

TEST(PlainGenerator, NamesTheRuleThatNoInputCanKeep) {
  Random random(1);
  EXPECT_THAT([&] { random_document(parse_format("a[5]: 1..4 distinct"), random, 10); },
              testing::ThrowsMessage<NoLegalInput>(testing::HasSubstr("5 items")));
  const Rule never = [](const Document&) { return Violation{1, "N must be perfect"}; };
  EXPECT_THAT([&] { plain_generator(parse_format("N: 1..5"), never).explore(1, "")(); },
              testing::ThrowsMessage<NoLegalInput>(testing::HasSubstr("N must be perfect")));
}

TEST(PlainScenario, StaysLargeWhereASquareTableCannotEndEarly) {
  const Document table = from_scenario("N: 1..2000\nrepeat N:\n  a[N]: 10^17..10^18", "largest");
  EXPECT_NEAR(static_cast<double>(to_text(table).size()), 16 << 20, 2 << 20);
}

TEST(PlainGenerator, ServesAFormatWithNoFields) {
  for (const auto& [text, input] : {std::pair{"no input", ""}, {"\"go\"", "go\n"}}) {
    const Generator generator = plain_generator(parse_format(text), {});
    EXPECT_EQ(generator.explore(1, "")().text, input);
    EXPECT_EQ(generator.shrink(input, [](const std::string&) { return true; }, {}).input, input);
  }
}

TEST(PlainGenerator, CapsCountsWhileValuesReachTheirBounds) {
  const FormatPtr format = parse_format(fixtures::array);
  const ControlledStream next = plain_generator(format, {}).explore_under(1, "");
  DrawControl control{.most_count = 6};
  std::int64_t most_count = 0;
  std::int64_t most_value = 0;
  for (int run = 0; run < 200; ++run) {
    const Document document = read_document(format, next(control).value().text);
    most_count = std::max(most_count, largest_count(document));
    most_value = std::max(most_value, std::ranges::max(document["a"]));
  }
  EXPECT_EQ(most_count, 6);
  EXPECT_EQ(most_value, 1'000'000'000);
}

TEST(PlainGenerator, CountsRejectionsAndStopsBetweenThemWhenTold) {
  const Rule never = [](const Document&) { return Violation{1, "no"}; };
  DrawControl control;
  control.should_stop = [&] { return control.rejected == 5; };
  EXPECT_FALSE(plain_generator(parse_format("N: 1..99"), never).explore_under(1, "")(control));
  EXPECT_EQ(control.rejected, 5);
}

}  // namespace
}  // namespace gauntlet
