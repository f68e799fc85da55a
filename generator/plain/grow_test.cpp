#include "generator/plain/grow.hpp"

#include <algorithm>
#include <numeric>

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "generator/plain/testing.hpp"
#include "reference/format/fixtures/formats.hpp"

namespace gauntlet {
namespace {

Document grown_from(std::string_view format, std::string_view input, double factor) {
  Random random(1);
  return grown(read_document(parse_format(format), input), factor, random).value();
}

TEST(Grown, KeepsAnOrderAPeriodAndABound) {
  Column falling(40);
  std::iota(falling.rbegin(), falling.rend(), 1);
  EXPECT_EQ(grown_from(fixtures::permutation, "4\n4 3 2 1\n", 10)["p"], falling);
  EXPECT_EQ(to_text(grown_from(fixtures::strings, "abab\naaab\n", 2)), "abababab\naaaaaabb\n");
  EXPECT_EQ(to_text(grown_from(fixtures::queries, "2 1\n5 5\n1 2\n", 2)),
            "4 2\n5 5 5 5\n1 4\n1 4\n");
}

TEST(Grown, KeepsAPathAndAStar) {
  const auto most_edges_at_a_vertex = [](const Document& tree) {
    std::ptrdiff_t most = 0;
    for (std::int64_t vertex = 1; vertex <= tree["N"][0]; ++vertex) {
      most = std::max(
          most, std::ranges::count(tree["u"], vertex) + std::ranges::count(tree["v"], vertex));
    }
    return most;
  };
  EXPECT_EQ(most_edges_at_a_vertex(grown_from(fixtures::tree, "4\n0 0 0 0\n1 2\n2 3\n3 4", 10)), 2);
  EXPECT_EQ(most_edges_at_a_vertex(grown_from(fixtures::tree, "4\n0 0 0 0\n1 2\n1 3\n1 4", 10)),
            39);
}

TEST(Grown, StopsAtTheBounds) {
  const Document largest = grown_from(fixtures::array, "3\n1 5 2\n", 1e9);
  EXPECT_THAT(largest["N"], testing::ElementsAre(1000));
  Random random(1);
  EXPECT_FALSE(grown(largest, 2, random));
}

TEST(Grown, MakesALargerLegalDocumentOfMostSmallOnes) {
  Random random(2);
  int larger = 0;
  for (const std::string_view text : fixtures::all) {
    for (int round = 0; round < 10; ++round) {
      const Document small = random_document(parse_format(text), random, 15);
      const std::optional<Document> large = grown(small, 3, random);
      if (!large) continue;
      EXPECT_EQ(read_document(small.format(), to_text(*large)), *large) << text;
      larger += to_text(*large).size() > to_text(small).size() ? 1 : 0;
    }
  }
  EXPECT_GT(larger, 7 * std::ssize(fixtures::all));
}

}  // namespace
}  // namespace gauntlet
