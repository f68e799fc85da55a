#include "generator/edit/edit.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "generator/plain/testing.hpp"
#include "reference/format/fixtures/formats.hpp"

namespace gauntlet {
namespace {

std::string text_with(std::string_view format, std::string_view input, std::int64_t number,
                      std::optional<std::int64_t> replaced) {
  Random random(1);
  const auto result =
      with_number(read_document(parse_format(format), input), number, replaced, random);
  return result ? to_text(*result) : "nothing";
}

TEST(WithNumber, ReplacesAValueAndRepairsTheRest) {
  EXPECT_EQ(text_with(fixtures::array, "3\n7 8 9\n", 123456, 8), "3\n7 123456 9\n");
  EXPECT_EQ(text_with(fixtures::array, "2\n7 8\n", 5, 2), "5\n7 8 7 8 7\n");
  EXPECT_EQ(text_with(fixtures::permutation, "3\n3 1 2\n", 2, 1), "3\n3 2 1\n");
  EXPECT_EQ(text_with(fixtures::queries, "3 1\n7 8 9\n1 1\n", 500, 7), "3 1\n8 9 500\n1 1\n");
  EXPECT_EQ(text_with("N: 1..99, K: 1..N", "5 3\n", 40, 3), "40 40\n");
  EXPECT_EQ(text_with(fixtures::array, "1\n7\n", 2'000'000'000, 7), "nothing");
}

TEST(WithWord, ChoosesAWordOrWritesItIntoAString) {
  Random random(1);
  const Document robot = read_document(parse_format(fixtures::crowded), "1 1 1\n1 1 N\n");
  EXPECT_EQ(to_text(with_word(robot, "W", random).value()), "1 1 1\n1 1 W\n");
  const Document strings = read_document(parse_format(fixtures::strings), "a\nb\n");
  EXPECT_THAT(to_text(with_word(strings, "magic", random).value()), testing::HasSubstr("magic"));
  EXPECT_FALSE(with_word(strings, "MAGIC", random));
}

TEST(Mutated, ChangesADocumentAndKeepsItLegal) {
  Random random(3);
  for (const std::string_view text : fixtures::all) {
    Document document = random_document(parse_format(text), random, 30);
    int changes = 0;
    for (int step = 0; step < 200; ++step) {
      Document next = mutated(document, random);
      ASSERT_EQ(read_document(next.format(), to_text(next)), next) << text;
      changes += next == document ? 0 : 1;
      document = std::move(next);
    }
    EXPECT_GE(changes, 180) << text;
  }
}

}  // namespace
}  // namespace gauntlet
