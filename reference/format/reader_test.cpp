#include <string>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "reference/format/document.hpp"
#include "reference/format/fixtures/formats.hpp"
#include "reference/format/format.hpp"

namespace gauntlet {
namespace {

using namespace std::string_literals;
using testing::ElementsAre;
using testing::HasSubstr;

/// The clean text of an input, or why it is refused.
std::string read_back(std::string_view format, std::string_view input) {
  try {
    return to_text(read_document(parse_format(format), input));
  } catch (const IllegalInput& error) {
    return error.what();
  }
}

constexpr std::string_view moves = "N: 1..9\nrepeat N:\n  steps: -5..N, turn: {L R}\n";

std::string in_utf16(std::string_view ascii, bool little_endian) {
  std::string bytes;
  for (const char character : ascii) {
    bytes += little_endian ? std::string{character, '\0'} : std::string{'\0', character};
  }
  return bytes;
}

TEST(InputReader, HoldsEachFieldAsAColumn) {
  const Document document = read_document(parse_format(moves), "2\n-5 R\n2 L\n");
  EXPECT_THAT(document["N"], ElementsAre(2));
  EXPECT_THAT(document["steps"], ElementsAre(-5, 2));
  EXPECT_THAT(document["turn"], ElementsAre(1, 0));
}

TEST(InputReader, PrintsACleanInputAsItWasRead) {
  const std::vector<std::pair<std::string_view, std::string>> inputs = {
      {fixtures::wide, "2\n-9223372036854775808 9223372036854775807\n"},
      {fixtures::wide, "0\n\n"},
      {fixtures::decimals, "2\n-0.05 0.00\n9.99 19.99\n"},
      {fixtures::strings, "abc\n\n"},
      {fixtures::words, "3\nab a abba\n"},
      {fixtures::grid, "2 3\nS.#\n#.E\n"},
      {fixtures::parents, "4\n1 2 2\n"},
      {fixtures::tree, "1\n7\n"},
      {fixtures::dag, "3 3\n2 1\n1 0\n2 0\n"},
      {fixtures::cases, "2\n1 1\n5\n3 2\n1 2 3\n"},
      {fixtures::triangle, "3\n1\n2 3\n4 5 6\n"},
  };
  for (const auto& [format, input] : inputs) {
    EXPECT_EQ(read_back(format, input), input);
    EXPECT_THAT(read_saved(parse_format(format), input).quirks, testing::IsEmpty()) << input;
  }
}

TEST(InputReader, ForgivesAndNamesEachWayInWhichPeopleSaveAFile) {
  const std::string clean = "2\n-1 L\n2 R\n";
  const std::vector<std::pair<std::string, std::string>> saved = {
      {"2\r\n-1 L\r\n2 R\r\n", "line 1: a Windows line end (CRLF)"},
      {"2\r-1 L\r2 R\r", "line 1: a line that ends in CR alone"},
      {"\xEF\xBB\xBF" + clean, "line 1: a byte order mark (BOM)"},
      {"\xFF\xFE" + in_utf16(clean, true), "line 1: UTF-16"},
      {"\xFE\xFF" + in_utf16(clean, false), "line 1: UTF-16"},
      {"2\n\n \n-1 L\n2 R\n", "line 2: a blank line"},
      {clean + "\n", "line 4: a blank line"},
      {"2\n-1\tL\n2 R\n", "line 2: a tab"},
      {"2\n-1 L \n2 R\n", "line 2: trailing space"},
      {"2\n-1 L\n 2 R\n", "line 3: leading space"},
      {"2\n-1  L\n2 R\n", "line 2: more than one space"},
      {"2\n-1\u00A0L\n2 R\n", "line 2: a non-breaking space"},
      {"2\u200B\n-1 L\n2 R\n", "line 1: an invisible character"},
      {"2\n\u22121 L\n2 R\n", "line 2: a typographic minus sign"},
      {"2\n-1 L\n2 R", "line 3: no final newline"},
      {"2\n-1 L\n2 r\n", "line 3: turn in lower case"},
      {"02\n-1 L\n+2 R\n", "line 1: a number with a needless sign or leading zeros"},
      {clean + "\x1A", "line 4: a Ctrl-Z"},
  };
  for (const auto& [text, quirk] : saved) {
    const Reading reading = read_saved(parse_format(moves), text);
    EXPECT_EQ(to_text(reading.document), clean) << quirk;
    ASSERT_FALSE(reading.quirks.empty()) << quirk;
    EXPECT_THAT(describe(reading.quirks.front()), testing::StartsWith(quirk));
  }
}

TEST(InputReader, TakesAnEmptyLineThatWasLeftOut) {
  EXPECT_EQ(read_back("N: 0..5\na[N]: 1..5\nK: 1..5", "0\n3\n"), "0\n\n3\n");
}

TEST(InputReader, FillsOutDecimalsButNeverRoundsThem) {
  EXPECT_EQ(read_back("x[3]: 0.00..9.99", "2 .5 1.2500"), "2.00 0.50 1.25\n");
  EXPECT_THAT(read_back("x: 0.00..9.99", "1.255"), HasSubstr("at most 2 decimal places"));
  EXPECT_THAT(read_back("x: 0.0..9.9", "1.25"), HasSubstr("at most 1 decimal place,"));
}

TEST(InputReader, DoesNotGuessTheCaseOfAWordWhereCaseMatters) {
  EXPECT_EQ(read_back("w: {ab AB}", "Ab"), "line 1: w is 'Ab', but must be one of {ab AB}");
}

TEST(InputReader, NamesTheLineTheFieldAndTheBound) {
  EXPECT_EQ(read_back(moves, "2\n1 L\n\n3 R\n"),
            "line 4: steps is 3, but must be in -5..N (N is 2)");
  EXPECT_EQ(read_back(moves, "1\n1 X\n"), "line 2: turn is 'X', but must be one of {L R}");
  EXPECT_EQ(read_back(moves, "1.5\n"), "line 1: N is '1.5', but must be a whole number in 1..9");
  EXPECT_EQ(read_back(moves, "18446744073709551617\n"),
            "line 1: N is '18446744073709551617', but must be in 1..9");
  EXPECT_EQ(read_back(fixtures::parents, "3\n1 3\n"),
            "line 2: parent (value 2) is 3, but must be in 1..index (index is 2)");
  EXPECT_EQ(read_back(fixtures::grid, "1 3\nSE\n"),
            "line 2: g has length 2, but must have length 3 (C)");
  EXPECT_EQ(read_back(fixtures::strings, "aBc\n\n"),
            "line 1: character 2 of s is 'B', but must be one of [a-z]");
}

TEST(InputReader, SaysWhereAnInputIsCutShortOrGoesOn) {
  EXPECT_THAT(read_back(moves, ""), HasSubstr("line 1: the input is empty, but must start with N"));
  EXPECT_THAT(read_back(moves, "3\n1 L\n"),
              HasSubstr("line 3: the input ends before steps (number 2 of 3)"));
  EXPECT_THAT(read_back(moves, "1\n1\nL\n"), HasSubstr("line 2: the line ends before turn"));
  EXPECT_THAT(read_back(moves, "1\n1 L 7\n"), HasSubstr("line 2: the line should end after turn"));
  EXPECT_THAT(read_back(moves, "1\n1 L\n1 L\n"), HasSubstr("line 3: the input should have ended"));
}

TEST(InputReader, NamesTheItemThatBreaksARule) {
  const std::vector<std::tuple<std::string_view, std::string, std::string>> inputs = {
      {fixtures::crowded, "2 2 3\n1 2 N\n2 1 N\n1 2 S\n",
       "line 4: x is 1 and y is 2 a second time"},
      {fixtures::words, "3\nab a ab\n", "line 2: w is ab a second time"},
      {fixtures::permutation, "3\n1 3 1\n", "line 2: p is 1 a second time"},
      {fixtures::ordered, "2\n5 2 1 2\n5 1 1 2\n", "line 3: t is 5, but must be more than the 5"},
      {fixtures::ordered, "2\n5 2 1 2\n6 2 1 2\n", "line 3: h is 2, but must be less than the 2"},
      {fixtures::ordered, "1\n5 2 2 2\n", "line 2: p is 2 and q is 2, but they must differ"},
      {fixtures::queries, "3 1\n4 4 3\n1 1\n", "line 2: a is 3, but must be at least the 4"},
      {fixtures::tree, "4\n0 0 0 0\n1 2\n2 3\n3 1\n", "line 5: u is 3 and v is 1, which closes"},
      {fixtures::graph, "2 2\n1 2 1\n2 1 1\n", "line 3: u is 2 and v is 1 a second time"},
      {fixtures::graph, "4 3\n1 2 1\n2 4 1\n4 1 1\n", "no path joins vertex 1 to vertex 3"},
      {fixtures::graph, "4 1\n1 2 1\n", "1 edges cannot connect the vertices 1..4"},
      {fixtures::dag, "3 3\n0 1\n1 2\n2 0\n", "line 4: u is 2 and v is 0, which closes a cycle"},
      {fixtures::grid, "1 3\nSES\n", "line 2: g has 'S' 2 times"},
      {"T: 1..9\nrepeat T sum(a) <= 9:\n  a[2]: 1..9", "2\n1 2\n3 4\n", "values of a add up to 10"},
      {"w[2]: string(1..3) of [a] sum <= 4", "aa aaa\n", "the lengths of w add up to 5"},
  };
  for (const auto& [format, input, reason] : inputs) {
    EXPECT_THAT(read_back(format, input), HasSubstr(reason));
  }
}

TEST(InputReader, RefusesAHugeOrBinaryFile) {
  EXPECT_THAT(read_back(moves, std::string(max_input_bytes + 1, '1')), HasSubstr("than 64 MiB"));
  EXPECT_THAT(read_back(moves, "1\nPK\x03\x04\0"s), HasSubstr("line 2: the file is binary"));
  EXPECT_THAT(read_back(moves,
                        "\xFF\xFE"
                        "1\0\n"s),
              HasSubstr("damaged or cut short"));
}

TEST(InputReader, SetsNoMemoryAsideForACountThatTheFileCannotHonour) {
  EXPECT_THAT(read_back("N: 1..10^18\na[N]: 0..1", "1000000000000000000\n1 0\n"),
              HasSubstr("the line ends before a (number 3 of 1000000000000000000)"));
}

TEST(Document, IsIllegalOnceItsColumnsAndItsCountsDisagree) {
  Document document = read_document(parse_format(moves), "1\n1 L\n");
  EXPECT_FALSE(find_violation(document));
  document["steps"].push_back(1);
  EXPECT_THAT(find_violation(document).value().message, HasSubstr("steps has 2 values, more than"));
  EXPECT_THROW(to_text(document), IllegalInput);
}

TEST(InputReader, ReadsOpenListsAlternativesLiteralsAndSpaces) {
  const std::vector<std::pair<std::string_view, std::string>> inputs = {
      {fixtures::sentinel, "0 1\n3 0\n0 0\n"},
      {fixtures::sentinel_cases, "0\n"},
      {fixtures::to_the_end, "1 2 3\n-5\n"},
      {fixtures::ended_rows, "2\n-1\n0 2 -1\n"},
      {fixtures::commands, "3 4\npush 5\ntop\npop\nsum 2 3\n"},
      {fixtures::branches, "2\nline 2\n1 1\n\ndot 2\nnone 2\n\n"},
      {fixtures::literals, "3\n[1,-2,30]\n09:05\nat e4 {x, yy}\n"},
      {fixtures::literals, "0\n[]\n23:00\nat a1 {}\n"},
      {fixtures::sentences, "a b c.\n..\n.\n"},
      {fixtures::raw_lines, "1 a b;2\n  a \n\nb\n"},
      {fixtures::conditions, "2 7\n([])\n1 4 1000 1000\n2 1 1 1\n"},
      {fixtures::walled, "4 4\n####\n# R#\n#B.#\n####\n"},
      {fixtures::table, "3 2\n2 2 0\n9 1 1\n0 0 0\n"},
      {fixtures::distances, "2\n0 5\n5 0\n4 1\n2 3\n"},
      {fixtures::shares, "2 10\n1 9\n5 5\n10\n"},
  };
  for (const auto& [format, input] : inputs) {
    ASSERT_EQ(read_back(format, input), input);
    EXPECT_THAT(read_saved(parse_format(format), input).quirks, testing::IsEmpty()) << input;
  }
}

TEST(InputReader, ForgivesSpacingAroundSentinelsAndLiterals) {
  EXPECT_EQ(read_back(fixtures::sentinel, "1 1\r\n\r\n 0  0 "), "1 1\n0 0\n");
  EXPECT_EQ(read_back(fixtures::to_the_end, "\n1 2 \n\n3\n\n\n"), "1 2\n3\n");
  EXPECT_EQ(read_back(fixtures::sentences, "a b \n\n.\n"), "a b\n.\n");
  EXPECT_EQ(read_back(fixtures::literals, "2\n[ 1, 2 ]\n9:5\nat e4 {}"),
            "2\n[1,2]\n09:05\nat e4 {}\n");
}

TEST(InputReader, NamesWhatBreaksAnOpenListAConditionOrARuleAboutCells) {
  const std::vector<std::array<std::string_view, 3>> inputs = {
      {fixtures::sentinel, "1 1\n", "line 2: the input ends before '0'"},
      {fixtures::sentinel, "0 0\n", "the number of rounds is 0, but must be in 1..200"},
      {fixtures::sentinel, "1 1\n0 0\n1 1\n", "line 3: the input should have ended"},
      {fixtures::to_the_end, "1 1 1 1 1 1 1 1 1 1 1\n", "values of a is more than 9"},
      {fixtures::commands, "3 2\npush 5\npeek\n", "line 3: the line is 'peek', but must be one of"},
      {fixtures::commands, "3 2\npush 1000\n", "line 2: x is 1000, but must be in 1..999"},
      {fixtures::commands, "3 2\npush 5\npop\n", "'sum' 0 times"},
      {fixtures::commands, "3 2\nsum 1 1\npop\n",
       "line 3: the kind of line is 'pop' at place 2 once too"},
      {fixtures::literals, "2\n[1;2]\n", "line 2: ',' should come next"},
      {fixtures::literals, "0\n[]\n00:00\nate4 {}\n", "line 4: a space must come before 'e4'"},
      {fixtures::sentences, "a  b\n.\n", "the format says without"},
      {fixtures::conditions, "3 7\n", "N is 3, but must be in 2..999 where N % 2 == 0"},
      {fixtures::conditions, "2 561\n", "where prime(p)"},
      {fixtures::conditions, "2 2\n([)]\n", "')' at place 3, where it closes nothing"},
      {fixtures::walled, "4 4\n####\n. R#\n#B.#\n####\n", "line 3: g is '.' in row 2, column 1"},
      {fixtures::walled, "4 4\n####\n##R#\n#B.#\n####\n", "line 3: g is '#' in row 2, column 2"},
      {fixtures::table, "3 2\n2 2 0\n9 1 9\n0 0 0\n", "t is '9' 2 times"},
      {fixtures::distances, "2\n0 5\n4 0\n", "unlike its mirror image"},
      {"repeat 2 matched(\"x\", \"0\"):\n  one of:\n    x: 1..9\n    \"0\"", "0\n5\n",
       "once too often"},
      {fixtures::forest, "9 3\n1 2\n2 7\n7 1\n", "line 4: u is 7 and v is 1, which closes a cycle"},
      {fixtures::shares, "2 10\n1 8\n", "add up to 9"},
      {fixtures::shares, "1 1\n1\n1\n01\n", "first [1-9]"},
  };
  for (const auto& [format, input, message] : inputs) {
    EXPECT_THAT(read_back(format, input), HasSubstr(std::string(message))) << input;
  }
}

TEST(Document, IsIllegalWhenARoundLooksLikeItsSentinel) {
  Document document = read_document(parse_format(fixtures::sentinel), "1 0\n2 2\n0 0\n");
  EXPECT_FALSE(find_violation(document));
  document["a"][0] = 0;
  EXPECT_TRUE(find_violation(document));
}

}  // namespace
}  // namespace gauntlet
