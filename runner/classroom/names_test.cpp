#include "runner/classroom/names.hpp"

#include <array>
#include <vector>

#include <gtest/gtest.h>

#include "reference/text/unicode.hpp"

namespace gauntlet {
namespace {

TEST(Names, SeparateHangulLettersBecomeSyllables) {
  EXPECT_EQ(composed("\u1100\u1175\u11B7\u1106\u1175\u11AB\u1109\u116E.cpp"), "김민수.cpp");
}

TEST(Names, OtherTextIsLeftAlone) {
  for (const char* text : {"", "김민수", "\u1100x", "\u1161", "café", "\xE1\x84"}) {
    EXPECT_EQ(composed(text), text);
  }
}

TEST(Names, EachCourseSiteGivesTheStudentAndTheirOwnFileName) {
  const std::vector<std::array<std::string, 3>> rows{
      {"Kim Minsu_123_assignsubmission_file_my_main.cpp", "Kim Minsu", "my_main.cpp"},
      {"Kim Minsu_123_assignsubmission_file_", "Kim Minsu", ""},
      {"Kim Minsu_123_assignsubmission_file", "Kim Minsu", ""},
      {"kimminsu_123_456_main.cpp", "kimminsu", "main.cpp"},
      {"kimminsu_LATE_123_456_main.cpp", "kimminsu", "main.cpp"},
      {"Week 3_mkim_attempt_2024-03-01-10-20-30_main.cpp", "mkim", "main.cpp"},
      {"Week 3_mkim_attempt_2024-03-01-10-20-30.txt", "mkim", ""},
  };
  for (const auto& [name, student, file] : rows) {
    const auto read = read_site_name(name);
    ASSERT_TRUE(read) << name;
    EXPECT_EQ(read->student, student);
    EXPECT_EQ(read->file, file);
  }
}

TEST(Names, CanvasIsBelievedOnlyIfTheWholeClassFits) {
  EXPECT_TRUE(read_site_names({"kim_1_10_a.c", "lee_2_11_a.c", "model.c"}).front());
  EXPECT_FALSE(read_site_names({"hw_1_10_kim.c", "hw_1_11_lee.pdf"}).front());
  EXPECT_FALSE(read_site_names({"hw_1_2024_kim.c", "HW_1_2024_lee.c"}).front());
  EXPECT_FALSE(read_site_names({"a_1_2_kim.c", "b_1_3_lee.c", "park.c", "choi.c"}).front());
}

TEST(Names, APlainNameIsNotTakenForASites) {
  for (const char* name : {"kim.cpp", "kim_3190.cpp", "boj_3190_snake.cpp", "_1_2_a.c"}) {
    EXPECT_FALSE(read_site_name(name)) << name;
  }
}

}  // namespace
}  // namespace gauntlet
