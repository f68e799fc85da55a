#include "generator/guide/guide.hpp"

#include <algorithm>
#include <functional>
#include <numeric>

#include <gmock/gmock.h>

#include "generator/guide/cost_guide.hpp"
#include "generator/guide/record.h"

namespace gauntlet {
namespace {

/// Stands in for instrumentation: `equal` reports its operands as a compiler's would.
struct Spy {
  bool equal(std::uint32_t site, std::int64_t left, std::int64_t right) {
    seen.numbers.push_back(
        {site, left == right ? 1U : 0U, left != right, {left, right}, {left, right}});
    return left == right;
  }

  Observation seen{.work = 1};
  std::string answer;
};

/// Whether the guide leads from `start` to an input for which `program` is true.
bool is_reached(std::string_view format_text, const std::string& start,
                const std::function<bool(const Document&, Spy&)>& program,
                Dictionary dictionary = {}) {
  const FormatPtr format = parse_format(format_text);
  Guide guide(format, std::move(dictionary), 1);
  std::optional<std::string> input = start;
  for (int tries = 0; tries < 5000; ++tries, input = guide.propose()) {
    if (!input) continue;
    Spy spy;
    if (program(read_document(format, *input), spy))
      return true;  // Reading checks that it is legal.
    guide.hear(*input, spy.answer, {&spy.seen, 1});
  }
  return false;
}

std::int64_t total(const Column& values) { return std::reduce(values.begin(), values.end()); }

constexpr std::string_view wide_array = "N: 1..50\na[N]: 1..10^9\n";

TEST(Guiding, FollowsAChainOfComparisons) {
  EXPECT_TRUE(is_reached(wide_array, "1\n1\n", [](const Document& input, Spy& spy) {
    const Column& a = input["a"];
    return spy.equal(1, std::ssize(a), 7) && spy.equal(2, a[2], 918'273) &&
           spy.equal(3, a[6], a[2] + 55'555);
  }));
}

TEST(Guiding, SolvesForASumAndForALinearValue) {
  EXPECT_TRUE(is_reached(wide_array, "1\n1\n", [](const Document& input, Spy& spy) {
    return spy.equal(1, total(input["a"]), 3'456'789'012);
  }));
  EXPECT_TRUE(is_reached(wide_array, "1\n1\n", [](const Document& input, Spy& spy) {
    return spy.equal(1, 37 * input["a"][0] + 11, 37 * 7'654'321 + 11);
  }));
}

TEST(Guiding, TriesTheConstantsOfTheSourceAndTheirNeighbours) {
  const auto program = [](const Document& input, Spy&) { return input["a"][0] == 777'778; };
  EXPECT_TRUE(is_reached(wide_array, "1\n1\n", program, {.numbers = {777'777}}));
  EXPECT_FALSE(is_reached(wide_array, "1\n1\n", program));
}

TEST(Guiding, BringsASumToTheEdgeOfThirtyTwoBitsUnobserved) {
  EXPECT_TRUE(is_reached(wide_array, "3\n1 1 1\n", [](const Document& input, Spy&) {
    return total(input["a"]) == 2'147'483'648;
  }));
}

TEST(Guiding, ClimbsToLargeAnswers) {
  EXPECT_TRUE(is_reached("N: 1..40\na[N]: 1..40\n", "1\n1\n", [](const Document& input, Spy& spy) {
    const Column& a = input["a"];
    const auto steps = std::ranges::adjacent_find(a, std::equal_to{}) - a.begin();
    const std::int64_t answer = total({a.begin(), a.begin() + steps});
    spy.answer = std::to_string(answer);
    return answer > 900;
  }));
}

TEST(Guiding, EditsAnExampleThatShowedNothingNew) {
  const FormatPtr format = parse_format("s: string(1..40) of [a-z]\n");
  Guide guide(format, {}, 1);
  guide.hear("a\n", "0\n", {});
  guide.add_example("xxnovemberxx\n");
  bool has_it_twice = false;
  for (int tries = 0; tries < 20'000 && !has_it_twice; ++tries) {
    const std::string input = guide.propose().value_or("");
    has_it_twice = input.find("november") != input.rfind("november");
  }
  EXPECT_TRUE(has_it_twice);
}

TEST(Corpora, StayBoundedHoweverMuchIsNew) {
  Corpus<std::uint64_t> corpus;
  for (std::uint64_t item = 0; item < 2000; ++item)
    corpus.add(item, std::array{Feature{item, 1}}, 1);
  EXPECT_EQ(corpus.items().size(), 512);
}

TEST(Corpora, ForgetAnItemThatHoldsNoRecord) {
  Corpus<int> corpus;
  corpus.add(1, std::array{Feature{7, 1}, Feature{8, 1}}, 1);
  corpus.add(2, std::array{Feature{7, 2}}, 1);
  EXPECT_FALSE(corpus.is_improved_by(std::array{Feature{7, 2}}));
  corpus.add(3, std::array{Feature{8, 2}}, 1);
  EXPECT_THAT(corpus.items(), testing::ElementsAre(testing::Pointee(2), testing::Pointee(3)));
}

TEST(Records, MayHoldAnyBytes) {
  const Observation seen = read_record(std::string(record_size(true), '\xff'));
  EXPECT_EQ(seen.words.at(0).left.size(), record_word_bytes);
  EXPECT_EQ(read_record("short").work, 0);
}

std::uint32_t inversions_in(const Column& values) {
  std::uint32_t count = 0;
  for (auto at = values.begin(); at != values.end(); ++at) {
    count += std::count_if(values.begin(), at, [&](std::int64_t earlier) { return earlier > *at; });
  }
  return count;
}

TEST(CostGuiding, FindsAShapeThatStaysCostlyWhenItIsGrown) {
  const FormatPtr format = parse_format("N: 1..1000\na[N]: 1..10^9\n");
  CostGuide guide(format, 1);
  for (int run = 0; run < 200; ++run) {
    const std::string input = guide.propose([](const std::string&) { return true; }).value();
    guide.hear({.work = 1 + inversions_in(read_document(format, input)["a"])});
  }
  const Document large = resized(guide.finalists(1).at(0), 1000).value();
  EXPECT_EQ(inversions_in(large["a"]), 1000 * 999 / 2);
}

}  // namespace
}  // namespace gauntlet
