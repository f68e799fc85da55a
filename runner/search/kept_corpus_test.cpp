#include "runner/search/kept_corpus.hpp"

#include <gmock/gmock.h>

namespace gauntlet {
namespace {

using testing::ElementsAre;

TEST(KeptCorpora, OfVersionOneAreReadAsFarAsTheyAreWhole) {
  EXPECT_THAT(corpus_from_text("gauntlet corpus 1\n4\n1 2\n2\n7\n"), ElementsAre("1 2\n", "7\n"));
  EXPECT_THAT(corpus_from_text("gauntlet corpus 1\n4\n1 2\n9\n7\n"), ElementsAre("1 2\n"));
  EXPECT_THAT(corpus_from_text("gauntlet corpus 2\n4\n1 2\n"), testing::IsEmpty());
}

TEST(KeptCorpora, AreBoundedAndBelongToOneProblem) {
  Cache cache(std::nullopt, mebibytes(10));
  std::vector<std::string> inputs(1000);
  for (std::size_t at = 0; at < inputs.size(); ++at) inputs[at] = std::to_string(at);
  keep_corpus(cache, {.name = "one"}, inputs);
  inputs.resize(256);
  EXPECT_EQ(kept_corpus(cache, {.name = "one"}), inputs);
  EXPECT_THAT(kept_corpus(cache, {.name = "other"}), testing::IsEmpty());
}

}  // namespace
}  // namespace gauntlet
