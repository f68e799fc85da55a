#include "runner/toolchain/encoding.hpp"

#include <gtest/gtest.h>

namespace gauntlet {
namespace {

using namespace std::string_view_literals;

TEST(DecodeSource, DropsAByteOrderMarkAndCarriageReturns) {
  EXPECT_EQ(decode_source("\xEF\xBB\xBFx\r\n\r\ny\r\n"), "x\n\ny\n");
}

TEST(DecodeSource, ReadsUtf16InEitherOrder) {
  EXPECT_EQ(decode_source("\xFF\xFEx\0\x40\xBC\r\0\n\0"sv), "x뱀\n");
  EXPECT_EQ(decode_source("\xFE\xFF\0x\xBC\x40"sv), "x뱀");
}

TEST(DecodeSource, ReadsTheSyllablesThatOnlyCp949Has) {
  EXPECT_EQ(decode_source("// \xB9\xEC \x8C\x63\n"), "// 뱀 똠\n");
}

TEST(DecodeSource, ReadsEachLineOfAPastedFileInItsOwnEncoding) {
  EXPECT_EQ(decode_source("뱀\n\xB9\xEC\ncaf\xE9\n"), "뱀\n뱀\ncafé\n");
}

TEST(WithoutCodingComment, BlanksOnlyTheCommentThatPythonWouldObey) {
  EXPECT_EQ(without_coding_comment("#!x\n# coding: cp949\n# coding: a\n"),
            "#!x\n               \n# coding: a\n");
}

}  // namespace
}  // namespace gauntlet
