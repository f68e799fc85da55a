#include "runner/search/coverage.hpp"

#include <gmock/gmock.h>

namespace gauntlet {
namespace {

using testing::Contains;
using testing::Pair;

/// Each reads n and a word. Line 6 runs n times, and line 8 only for the word "sesame".
struct Looper {
  const char* language;
  const char* file;
  const char* text;
};

void PrintTo(const Looper& looper, std::ostream* out) { *out << looper.language; }

constexpr Looper in_cpp{"cpp", "loop.cpp", R"(#include <cstdio>
#include <string>
int main() {
  int n, sum = 0; char word[20]; scanf("%d %s", &n, word);
  while (n-- != 0)
    sum += 2;
  if (std::string(word) == "sesame")
    puts("open");
  printf("%d\n", sum == 1000);
})"};

constexpr Looper in_python{"python", "loop.py", R"("""A docstring."""
from __future__ import annotations
n, word = input().split()
n, total = int(n), 0
while (n := n - 1) != -1:
    total += 2
if word == "sesame":
    print("open")
print(int(total == 1000))
)"};

class ObservedLanguage : public testing::TestWithParam<Looper> {
 protected:
  ObservedProgram observed() const {
    const auto [language, file, text] = GetParam();
    const auto program = std::get<Program>(toolchain.build_text(file, text, language));
    return observed_build(toolchain, program, {.time = std::chrono::seconds(10)}).value();
  }

  const Toolchain toolchain{Sandbox::choose(std::nullopt)};
};

INSTANTIATE_TEST_SUITE_P(Each, ObservedLanguage, testing::Values(in_cpp, in_python));

TEST_P(ObservedLanguage, LinesAreCountedAndThoseThatNeverRanAreKnown) {
  const ObservedProgram program = observed();
  const LineHits hits = LineCoverage(program).lines_of(Content("7 shut\n"));
  EXPECT_THAT(hits, testing::IsSupersetOf({Pair(6, 7), Pair(8, 0), Pair(9, 1)}));
  EXPECT_THAT(lines_never_run(program, {Content("0 a\n"), Content("1 b\n")}),
              testing::ElementsAre(8));
}

TEST_P(ObservedLanguage, ComparedNumbersAndWordsAreSeenAlikeOnEveryRun) {
  Observer observer(observed(), 100'000);
  const Observation seen = observer.observe(Content("7 sesamx\n"));
  const auto is_the_total = [](const ComparedNumbers& one) {
    return one.closest.left == 14 && one.closest.right == 1000;
  };
  EXPECT_THAT(seen.numbers, Contains(testing::Truly(is_the_total)));
  EXPECT_THAT(seen.words, Contains(testing::Field(&ComparedWords::right, "sesame")));
  EXPECT_EQ(observer.observe(Content("7 sesamx\n")).work, seen.work);
}

TEST_P(ObservedLanguage, AnEndlessLoopEndsAtTheLimitOnWork) {
  Observer observer(observed(), 100'000);
  EXPECT_TRUE(observer.observe(Content("-5 a\n")).cut_short);
  EXPECT_FALSE(observer.observe(Content("5 a\n")).cut_short);
}

}  // namespace
}  // namespace gauntlet
