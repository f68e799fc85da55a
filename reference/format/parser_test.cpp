#include <string>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "reference/format/document.hpp"
#include "reference/format/format.hpp"

namespace gauntlet {
namespace {

using testing::HasSubstr;
using testing::StartsWith;

std::string format_mistake(std::string_view text) {
  try {
    parse_format(text);
  } catch (const FormatError& error) {
    return error.what();
  }
  return "no mistake";
}

Range bounds_of_last_field(std::string_view text) {
  return parse_format(text)->fields.back().extent;
}

TEST(FormatParser, ReadsNumbersAsStatementsWriteThem) {
  EXPECT_EQ(bounds_of_last_field("x: -10^9..2*10**5"), (Range{-1'000'000'000, 200'000}));
  EXPECT_EQ(bounds_of_last_field("x: 1_000..2.5e4"), (Range{1000, 25'000}));
  EXPECT_EQ(bounds_of_last_field("x: -2^63..2^63-1"), (Range{INT64_MIN, INT64_MAX}));
  EXPECT_EQ(bounds_of_last_field("x: -7/2..(1+2)*3"), (Range{-4, 9}));
}

TEST(FormatParser, TakesDecimalPlacesFromTheLongerBound) {
  const FormatPtr format = parse_format("x: 1e-3..2.5");
  EXPECT_EQ(format->fields[0].places, 3);
  EXPECT_EQ(format->fields[0].extent, (Range{1, 2500}));
}

TEST(FormatParser, KnowsHowFarABoundThatNamesFieldsCanReach) {
  EXPECT_EQ(bounds_of_last_field("N: 2..50\nx: 1-N..min(N*N, 1000)"), (Range{-49, 1000}));
}

TEST(FormatParser, IgnoresCommentsButNotAHashInAnAlphabet) {
  const FormatPtr format = parse_format("# a maze\n\ng: grid(2, 3) of [.#a-c\\]-]  # rows\n");
  EXPECT_EQ(format->fields[0].alphabet, ".#abc]-");
}

TEST(FormatParser, TakesACommaOrACaretThatCanOnlyBeMeantAsACharacter) {
  EXPECT_EQ(parse_format(R"(s: string(3) of [\^v\,<])")->fields[0].alphabet, "^v,<");
  EXPECT_EQ(parse_format("s: string(3) of [.,!^]")->fields[0].alphabet, ".,!^");
  EXPECT_EQ(bounds_of_last_field("x: 1..min(500,100)"), (Range{1, 100}));
}

TEST(FormatParser, ReadsAFormatSavedByNotepad) {
  EXPECT_EQ(parse_format("\xEF\xBB\xBFN: 1..9\r\nrepeat N:\r\n\tx:\xC2\xA0"
                         "1..N")
                ->fields.size(),
            2);
}

TEST(FormatParser, LetsAFieldHaveTheNameOfAKeyword) {
  EXPECT_EQ(bounds_of_last_field("repeat: 1..3, index: 1..4, min: 1..5\nx: 0..repeat+index+min"),
            (Range{0, 12}));
}

TEST(FormatParser, GivesEachMistakeItsLineItsColumnAndACure) {
  const std::vector<std::array<std::string, 3>> mistakes = {
      {"", "line 1, column 1", "like N: 1..100"},
      {"N 1..5", "line 1, column 3: expected ':'", "like N: 1..100"},
      {"N: 1-5", "line 1, column 7: expected '..'", "like 1..100"},
      {"N: int", "line 1, column 4: int is not a kind", "write 1..100"},
      {"N: 5..1", "line 1, column 4", "put the lower bound first"},
      {"N: 1..5 M: 1..5", "line 1, column 9", "put a comma between fields"},
      {"N: 1..5\nN: 1..5", "line 2, column 1", "like N2"},
      {"N: 1..5\na[n]: 1..5", "line 2, column 3", "did you mean N?"},
      {"g: grid(1..5, 2) of [.]", "line 1, column 9", "read it first"},
      {"a[2][2]: 1..5", "line 1, column 5", "table(N, M)"},
      {"a[3]: 1..5\nx: 1..a", "line 2, column 7: a has many values", "name a field with one"},
      {"a[3]: 1..5 distnct", "line 1, column 12", "did you mean distinct?"},
      {"a[3]: 1..5 tree", "line 1, column 12", "put it on a repeat"},
      {"repeat 3:\nx: 1..5", "line 1, column 9", "indent the lines"},
      {"repeat 3\n  x: 1..5", "line 1, column 9: expected ':'", "write 'repeat N:'"},
      {"repeat 3:\n    x: 1..5\n  y: 1..5", "line 3, column 3", "line it up"},
      {"repeat 3 tree(u):\n  u: 1..4", "line 1, column 10", "tree(u, v)"},
      {"repeat 3 sorted(d):\n  d: {L R}", "line 1, column 10", "bounds like 1..N"},
      {"repeat 3 sum(x):\n  x: 1..4", "line 1, column 16", "sum(N) <= 200000"},
      {"d: {L R", "line 1, column 4", "end the choice with '}'"},
      {"d: {예 예}", "line 1, column 7", "remove one"},
      {"s: string(3)", "line 1, column 13: expected 'of'", "of [a-z]"},
      {"w[2]: string(0..3) of [a]", "line 1, column 7", "let its length start at 1"},
      {"s: string(3) of [z-a]", "line 1, column 18", "write a-z"},
      {"N: 1..3, g: grid(N, N) of [.#]", "line 1, column 10", "a line of its own"},
      {"p: permutation", "line 1, column 4", "p[N]: permutation"},
      {"x: 0..2^64", "line 1, column 7: this does not fit in 64 bits", "string(1..100) of [0-9]"},
      {"N: 0..3\nx: 0..6/N", "line 2, column 7: this divides", "above 0"},
      {"s: string(3) of [a b]", "line 1, column 19", "like [ab]"},
      {"version 3\nx: 1..2", "line 1, column 9", "upgrade it"},
      {"repeat 1..5:\n  x: 1..2", "line 1, column 12", "until end"},
      {"repeat until end:\n  x: 1..2", "line 1, column 8", "repeat 1..100 until"},
      {"repeat 1..5 until end:\n  x: 1..2\ny: 1..2", "line 3, column 1", "remove this line"},
      {"a[1..5]: 1..2, x: 1..2", "line 1, column 16", "put a literal between"},
      {"\"push, x: 1..2", "line 1, column 1", "end the text"},
      {"x: 1..9 where x % 2", "line 1, column 15", "compare it"},
      {"x: 1..9 where x = 2", "line 1, column 17", "write =="},
      {"d: {L R}\nif d == \"U\":\n  x: 1..2", "line 2, column 9", "one of {L R}"},
      {"one of:\n  \"a\", x: 1..2\ny: 1..x", "line 3, column 7: x is only in a block", "name a"},
      {"repeat 2 some(\"b\"):\n  one of:\n    \"a\"", "line 1, column 10", "check its spelling"},
      {"m: 0..100 digits 2", "line 1, column 18", "0..59 digits 2"},
      {"a[3]: 0..1 border {1}", "line 1, column 12", "after a grid or a table"},
      {"s: string(3) of [^a]", "line 1, column 18", "list those allowed"},
      {"s: string(3) of [a,b]", "line 1, column 19", "like [ab]"},
      {"s: string(3) of ['a','b','c']", "line 1, column 21", "like [ab]"},
      {R"(d: {"a" "b"})", "line 1, column 5", "no quotes"},
      {"d: {a,b}", "line 1, column 4", "like {L R}"},
      {"x: 1..100,000", "line 1, column 11", "100_000"},
      {"x: 1,000..2000", "line 1, column 5", "100_000"},
      {"N: 1..5\na[N]: 1..2N", "line 2, column 11", "2*N"},
      {"x: 1..5 // size", "line 1, column 9", "starts with #"},
      {"// size", "line 1, column 1", "starts with #"},
      {"N: 1..5\nrepeat N tree(u, v):\n  u: 1..N, v: 1..N", "line 2, column 10", "repeat N-1"},
      {"N: 1..5\nrepeat N-1 tree(u, v):\n  u: 0..N, v: 0..N", "line 2, column 12",
       "one edge fewer"},
      {"x: 1..index", "line 1, column 7", "use it inside one"},
  };
  for (const auto& [text, place, cure] : mistakes) {
    EXPECT_THAT(format_mistake(text), testing::AllOf(StartsWith(place), HasSubstr(cure))) << text;
  }
}

TEST(FormatParser, RefusesWhatPassesAStatedLimit) {
  std::string deep;
  for (int depth = 0; depth < 9; ++depth) deep += std::string(depth, ' ') + "repeat 2:\n";
  EXPECT_THAT(format_mistake(deep + "          x: 1..2"), HasSubstr("nest at most 8 deep"));

  std::string many;
  for (int field = 0; field < 201; ++field) many += "x" + std::to_string(field) + ": 1..2\n";
  EXPECT_THAT(format_mistake(many), StartsWith("line 201, column 1: a format has at most 200"));

  EXPECT_THAT(format_mistake("x: " + std::string(60'000, '(')), HasSubstr("more than 64 parts"));
  EXPECT_THAT(format_mistake(std::string(70'000, '#')), HasSubstr("larger than 64 KiB"));
  EXPECT_THAT(format_mistake("x: 0..1e-16"), HasSubstr("use at most 15"));
  EXPECT_THAT(format_mistake("a[10^9]: 0..1"), HasSubstr("no input can have this count"));
  EXPECT_THAT(format_mistake("repeat 10^5:\n  a[10^5]: 0..1"),
              HasSubstr("even the smallest input"));
  EXPECT_THAT(format_mistake("\x7F"
                             "ELF\x02"),
              HasSubstr("binary"));
}

}  // namespace
}  // namespace gauntlet
