#include "reference/text/text.hpp"

#include <gtest/gtest.h>

#include "reference/text/unicode.hpp"

namespace gauntlet {
namespace {

using namespace std::string_literals;

TEST(Printable, KeepsTextInAnyScript) { EXPECT_EQ(printable("뱀 é 🐍\n\tx"), "뱀 é 🐍\n\tx"); }

TEST(Printable, EscapesWhatATerminalWouldObeyOrHide) {
  EXPECT_EQ(printable("\x1B[2J\r\0"s), "\\x1b[2J\\r\\x00");
  EXPECT_EQ(printable("\xC2\x9B"), "\\u009b");
  EXPECT_EQ(printable_line("a\nb\tc"), "a\\nb\\tc");
}

TEST(Printable, EscapesEachByteThatIsNotUtf8) {
  EXPECT_EQ(printable("\xFF\xC0\x80"), "\\xff\\xc0\\x80");
  EXPECT_EQ(printable("\xED\xA0\x80"), "\\xed\\xa0\\x80");
  EXPECT_EQ(printable("\xEB\xB1"), "\\xeb\\xb1");
}

TEST(Printable, CutsBetweenCharactersAndSaysSo) {
  EXPECT_EQ(printable("뱀뱀뱀", 4), "뱀뱀... (3 more bytes)");
  EXPECT_EQ(printable_line("abcdef", 3), "abc...");
}

TEST(TidyText, JoinsTheSurrogatePairsOfUtf16) {
  EXPECT_EQ(tidy_text("\xFF\xFE\x3D\xD8\x0D\xDC\n\0"s).text, "🐍\n");
}

TEST(DecodeText, ReadsWhatStatesItsEncoding) {
  EXPECT_EQ(decode_text("\xEF\xBB\xBF뱀\r\n"), "뱀\r\n");
  EXPECT_EQ(decode_text("\xFF\xFE\x40\xBC"), "뱀");
  EXPECT_EQ(decode_text("\xFE\xFF\xBC\x40"), "뱀");
  EXPECT_EQ(decode_text("\x8C\x63", "CP949"), "똠");
  EXPECT_EQ(decode_text("\x82", "CP437"), "é");
  EXPECT_THROW(decode_text("a", "no-such"), std::invalid_argument);
}

TEST(DecodeText, GuessesNothing) {
  for (const std::string& bytes : {""s, "\xB9\xEC"s, "+/v8 is text"s, "1\0\n\0"s}) {
    EXPECT_EQ(decode_text(bytes), bytes);
  }
  EXPECT_EQ(tidy_text("# \xB9\xEC\r\n").text, "# \xB9\xEC\n");
  EXPECT_FALSE(is_utf8("\xB9\xEC"));
}

TEST(DisplayWidth, CountsColumnsHoweverASyllableIsComposed) {
  EXPECT_EQ(display_width("a뱀e\u0301"), 4);
  EXPECT_EQ(display_width("\u1107\u1162\u11B7"), 2);
}

TEST(ClosestWord, FindsASlipButNotAStranger) {
  const std::vector<std::string> known = {"robots", "vacuum", "snake"};
  EXPECT_EQ(closest_word("snkae", known), "snake");
  EXPECT_EQ(closest_word("Vaccum", known), "vacuum");
  EXPECT_EQ(closest_word("rob", known), "robots");
  EXPECT_EQ(closest_word("tetris", known), std::nullopt);
}

}  // namespace
}  // namespace gauntlet
