#include "checker/compare.hpp"

#include <sstream>
#include <vector>

#include <gtest/gtest.h>
#include <rapidcheck.h>

namespace gauntlet {
namespace {

using namespace std::string_literals;

constexpr Comparison by_lines{CompareMode::lines};
constexpr Comparison by_tokens{CompareMode::tokens};
constexpr Comparison by_bytes{CompareMode::exact};

Match match_of(std::string_view expected, std::string_view actual, const Comparison& how) {
  return compare_outputs(expected, actual, how).match;
}

std::string difference_of(std::string_view expected, std::string_view actual,
                          const Comparison& how = by_lines) {
  return compare_outputs(expected, actual, how).difference;
}

TEST(CompareLines, ForgivesSpacingAtTheEndOfALineAndOfTheOutput) {
  for (const char* actual : {"1 2\n3", "1 2 \t\n3  \n", "1 2\r\n3\r\n", "1 2\n3\n\n \n"}) {
    EXPECT_EQ(match_of("1 2\n3\n", actual, by_lines), Match::same) << actual;
    EXPECT_EQ(match_of(actual, "1 2\n3\n", by_lines), Match::same) << actual;
  }
}

TEST(CompareLines, CallsAnyOtherSpacingADifferenceOfSpacing) {
  for (const char* actual : {"1\n2\n3\n", "1 2 3\n", "1  2\n3\n", " 1 2\n3\n", "1 2\n\n3\n"}) {
    EXPECT_EQ(match_of("1 2\n3\n", actual, by_lines), Match::spacing_differs) << actual;
    EXPECT_EQ(match_of("1 2\n3\n", actual, by_tokens), Match::same) << actual;
  }
  EXPECT_EQ(difference_of("a\n1 2\n", "a\n1\n2\n"),
            "line 2: expected a space, but found a line break");
}

TEST(CompareLines, PutsAWrongWordBeforeWrongSpacing) {
  EXPECT_EQ(match_of("1 2\n3\n", "1\n2\n4\n", by_lines), Match::differs);
}

TEST(CompareExact, CountsAMissingFinalNewline) {
  EXPECT_EQ(difference_of("1\n", "1", by_bytes),
            "line 1: expected a line break, but found the end of the output");
}

TEST(CompareOutputs, ShowsTheFirstDifference) {
  EXPECT_EQ(difference_of("1\n2 3 4\n", "1\n2 5 6\n"),
            R"(line 2, word 2: expected "3", but found "5")");
  EXPECT_EQ(difference_of("OK\n", " \n"), R"(line 1: expected "OK", but there is no output)");
  EXPECT_EQ(difference_of("1\n2\n", "1\n"), R"(line 2: expected "2", but the output has ended)");
  EXPECT_EQ(difference_of("1\n", "1\nbye\n"),
            R"(line 2: expected the end of the output, but found "bye")");
  EXPECT_EQ(difference_of("1\n", "1\0\x1B\xFF\n"s),
            R"(line 1: expected "1", but found "1\x00\x1b\xff")");
}

TEST(CompareOutputs, FindsADifferenceDeepInALongWord) {
  for (const std::size_t length : {4095, 4096, 4097, 100'000}) {
    const std::string start(length, 'a');
    const std::string place = "line 1, from its character " + std::to_string(length + 1);
    EXPECT_EQ(difference_of(start + "b\n", start + "c\n"),
              place + R"(: expected "b", but found "c")");
    EXPECT_EQ(difference_of(start + " b\n", start + "b\n"),
              place + R"(: expected the end of the word, but found "b")");
    EXPECT_EQ(match_of(start + " b\n", start + " b", by_lines), Match::same);
  }
}

TEST(CompareOutputs, IgnoresCaseOnlyWhenAsked) {
  EXPECT_EQ(match_of("Yes\n", "YES\n", by_tokens), Match::differs);
  EXPECT_EQ(match_of("Yes\n", "YES\n", {CompareMode::exact, true}), Match::same);
}

TEST(CompareNumbers, AreTextWithoutATolerance) {
  EXPECT_EQ(match_of("1", "1.0", by_tokens), Match::differs);
}

TEST(CompareNumbers, NeedMeetOnlyOneOfTwoTolerances) {
  const Comparison absolute{.absolute_tolerance = 0.5};
  const Comparison relative{.relative_tolerance = 0.5};
  const Comparison both{.absolute_tolerance = 0.5, .relative_tolerance = 0.5};
  EXPECT_EQ(match_of("0 -8", "0.5 -8.5", absolute), Match::same);
  EXPECT_EQ(match_of("-8", "-12", absolute), Match::differs);
  EXPECT_EQ(match_of("-8", "-12", relative), Match::same);
  EXPECT_EQ(match_of("0", "0.25", relative), Match::differs);
  EXPECT_EQ(match_of("0 -8", "0.25 -12", both), Match::same);
  EXPECT_EQ(difference_of("1", "1.75", both),
            "line 1: expected 1, but found 1.75, which is off by 0.75");
}

TEST(CompareNumbers, TakeEveryDecimalSpellingAndNoOther) {
  const Comparison how{.absolute_tolerance = 1e-6};
  for (const char* five : {"5.", "+5", "05.000", ".5e1", "50E-1"}) {
    EXPECT_EQ(match_of("5", five, how), Match::same) << five;
  }
  for (const char* other : {"0x5", "5x", "5e", "+-5", "nan", "inf", "1e999", "5,0", "."}) {
    EXPECT_EQ(match_of("5", other, how), Match::differs) << other;
  }
  EXPECT_EQ(match_of("0", "-1e-999", how), Match::same);
  EXPECT_EQ(match_of("nan inf", "nan inf", how), Match::same);
}

std::vector<std::string> words_by_stream(const std::string& text) {
  std::istringstream stream(text);
  return {std::istream_iterator<std::string>(stream), {}};
}

std::vector<std::string> trimmed_lines(const std::string& text) {
  std::istringstream stream(text);
  std::vector<std::string> lines;
  for (std::string line; std::getline(stream, line);) {
    lines.push_back(line.substr(0, line.find_last_not_of(" \t\r") + 1));
  }
  while (!lines.empty() && lines.back().empty()) lines.pop_back();
  return lines;
}

TEST(CompareOutputs, AgreesWithSplittingBothOutputsInMemory) {
  const auto spacing =
      rc::gen::resize(3, rc::gen::container<std::string>(rc::gen::elementOf("  \n\n\t\r"s)));
  EXPECT_TRUE(rc::check([&] {
    for (int round = 0; round < 30; ++round) {
      std::string expected;
      std::string actual;
      for (const char* word : {"a", "b", ""}) {
        const std::string shared = *spacing;
        expected += *spacing + shared + word;
        actual += *spacing + shared + word;
      }
      const bool same_words = words_by_stream(expected) == words_by_stream(actual);
      const auto due = [&](bool same) {
        return same ? Match::same : same_words ? Match::spacing_differs : Match::differs;
      };
      RC_ASSERT(match_of(expected, actual, by_tokens) == due(same_words));
      RC_ASSERT(match_of(expected, actual, by_bytes) == due(expected == actual));
      RC_ASSERT(match_of(expected, actual, by_lines) ==
                due(trimmed_lines(expected) == trimmed_lines(actual)));
    }
  }));
}

TEST(CompareOutputs, NamesADifferenceThatCannotBeSeen) {
  const auto difference = [](std::string_view expected, std::string_view actual) {
    return compare_outputs(expected, actual, by_lines).difference;
  };
  EXPECT_TRUE(difference("3\u00A0", "3").ends_with("(the answer has U+00A0 NO-BREAK SPACE)"));
  EXPECT_TRUE(difference("-3", "\u22123").ends_with("(the output has U+2212 MINUS SIGN)"));
  EXPECT_NE(difference("\xB9\xEC", "뱀").find("the answer is not UTF-8"), std::string::npos);
  EXPECT_EQ(difference("뱀", "밤"), R"(line 1: expected "뱀", but found "밤")");
}

/// One block over and over, without end.
class EndlessOutput : public std::streambuf {
 public:
  explicit EndlessOutput(std::string block) : block_(std::move(block)) {}

 private:
  int_type underflow() override {
    setg(block_.data(), block_.data(), block_.data() + block_.size());
    return block_.front();
  }

  std::string block_;
};

TEST(CompareOutputs, ReadsAStreamOnlyAsFarAsItsFirstDifference) {
  std::string lines;
  for (int line = 0; line < 50'000; ++line) lines += "12\n";
  std::stringbuf expected(lines + "13\n");
  EndlessOutput actual("12\n");
  EXPECT_EQ(compare_outputs(expected, actual, by_lines).difference,
            R"(line 50001: expected "13", but found "12")");

  std::stringbuf short_word("777\n");
  EndlessOutput endless_word("7");
  EXPECT_EQ(compare_outputs(short_word, endless_word, by_lines).match, Match::differs);
}

}  // namespace
}  // namespace gauntlet
