#include "runner/mutate/change.hpp"

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "runner/language/dialect.hpp"
#include "runner/language/large_array.hpp"
#include "runner/mutate/diff.hpp"
#include "runner/mutate/input_traits.hpp"
#include "runner/mutate/switched_source.hpp"

namespace gauntlet {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

/// Each source that one change makes of `source`.
std::vector<std::string> changed(const Dialect& dialect, const std::string& source) {
  const ParsedSource parsed(source, *dialect.idioms);
  std::vector<SourceChange> changes = roomier_storage(parsed);
  for (const Rarity rarity : {Rarity::common, Rarity::uncommon, Rarity::rare}) {
    for (SourceChange& change : code_changes(parsed, rarity, {.phrases = {"YES"}}))
      changes.push_back(change);
  }
  std::vector<std::string> sources;
  sources.reserve(changes.size());
  for (const SourceChange& change : changes) sources.push_back(with_edits(source, change.edits));
  return sources;
}

std::string in_c(const std::string& body) {
  return "int a[9];\nint f(int n, int m) { " + body + " }\n";
}

TEST(Changes, EachKindOfSlipInCIsUndoneByOneChange) {
  const std::vector<std::pair<std::string, std::string>> slips = {
      {"if (n < m) return 1;", "if (n <= m) return 1;"},
      {"return a[n];", "return a[n - 1];"},
      {"return a[n];", "return a[m];"},
      {"return n * m;", "return (n + 1) * m;"},
      {"return n + m / 2;", "return (n + m) / 2;"},
      {"int s = 1; return s;", "int s = 0; return s;"},
      {"int s; s += n;", "int s = 0; s += n;"},
      {"return f(n, m);", "return f(m, n);"},
      {"return max(n, m);", "return min(n, m);"},
      {R"(int s = n; printf("%d", s);)", R"(long long s = n; printf("%lld", s);)"},
      {"int b[10];", "int b[100];"},
      {"if (n > 9) n /= 2;", "while (n > 9) n /= 2;"},
      {"if (n && m) n++;", "if (n) n++;"},
      {"if (n > 0) n++;", "if (n > 0 && a[n] != m) n++;"},
      {"if (n) m++; if (m) n++;", "if (n) m++; else if (m) n++;"},
      {"while (n--); m++;", "while (n--) m++;"},
      {"while (n--) { m++; }", "while (n--) { m = 0; m++; }"},
      {"while (n--) { m++; a[0] = m; }", "while (n--) { m++;  } a[0] = m;"},
      {R"(puts("Yes");)", R"(puts("YES");)"},
      {"if (n < 1) m++; if (m < 2) n++;", "if (n <= 1) m++; if (m <= 2) n++;"}};
  for (const auto& [wrong, right] : slips) {
    const std::vector<std::string> made = changed(gcc_dialect(), in_c(wrong + " a[n]++;"));
    EXPECT_NE(std::find(made.begin(), made.end(), in_c(right + " a[n]++;")), made.end()) << right;
  }
}

TEST(Changes, BracketsOfTemplatesAndArrowsOfStreamsAreNoOperators) {
  for (const std::string& made :
       changed(gcc_dialect(), in_c("auto v = vector<int>(n); cin >> n;"))) {
    EXPECT_THAT(made, Not(HasSubstr("vector<=")));
    EXPECT_THAT(made, Not(HasSubstr("cin <<")));
  }
}

TEST(Changes, APythonStatementMovesWithItsIndentation) {
  const auto made = changed(python_dialect(), "s = 0\nfor x in a:\n\ts += x\n\tprint(s)\n");
  EXPECT_THAT(made, Contains("s = 0\nfor x in a:\n\ts += x\nprint(s)\n"));
  EXPECT_THAT(made, Contains("for x in a:\n\ts = 0\n\ts += x\n\tprint(s)\n"));
  EXPECT_THAT(changed(python_dialect(), "if a:\n  b()\n"), Contains("if a:\n  pass\n"));
}

TEST(Changes, ACallbackWithoutSemicolonsIsLookedInto) {
  EXPECT_THAT(changed(node_dialect(), "on('x', (n) => {\n  let m = n\n  log(m)\n})\n"),
              Contains("on('x', (n) => {\n  let m = n\n  log(m + 1)\n})\n"));
}

TEST(Changes, AJavaVariableKeepsItsOnlyAssignment) {
  const auto made = changed(java_dialect(), "class A { int f(int n) { int x; x = n; return x; } }");
  EXPECT_THAT(made, Contains("class A { int f(int n) { int x; x = n + 1; return x; } }"));
  EXPECT_THAT(made, testing::Each(HasSubstr("x = ")));
}

TEST(Changes, AnyPartOfASourceCanBeReadAndSwitched) {
  const std::string whole =
      "#define N 5\nstruct P { int x, y; };\nint main() { do { if (a[1]) b = {c, (d)}; else; } "
      "while (x < N);\n  for (int i = 0;;) switch (i) { case 1: break; }\n def f(a): return\n}";
  for (const Dialect* dialect : {&gcc_dialect(), &python_dialect(), &node_dialect()}) {
    for (std::size_t cut = 0; cut < 2 * whole.size(); ++cut) {
      const std::string source =
          cut < whole.size() ? whole.substr(cut) : whole.substr(0, cut - whole.size());
      const ParsedSource parsed(source, *dialect->idioms);
      const std::vector<SwitchPlace> places = switch_places(parsed);
      std::vector<std::vector<PlacedEdits>> placed;
      for (const SourceChange& change : code_changes(parsed, Rarity::common, {})) {
        EXPECT_THAT(describe(source, change), HasSubstr("`"));
        for (const TextEdit& edit : change.edits)
          EXPECT_TRUE(edit.begin <= edit.end && edit.end <= source.size());
        placed.push_back(place_edits(change, places));
      }
      EXPECT_EQ(switched_source(parsed, places, placed).selections.size(), placed.size());
    }
  }
}

TEST(LargeArray, ItsSizeFollowsFromConstantsAndItsType) {
  const std::string source =
      "#define N 1024\nconst int M = 1 << 10;\nchar small[9];\nlong long all[N * 3][M];\n"
      "int main() { int n; static int kept[N][N][N]; int table[N][M], some[n]; }";
  const Idioms& idioms = *gcc_dialect().idioms;
  EXPECT_EQ(largest_array(source, idioms, Storage::stack)->words(), "`table` takes 4 MiB");
  EXPECT_EQ(largest_array(source, idioms, Storage::fixed)->words(), "`kept` takes 4096 MiB");
  EXPECT_FALSE(largest_array("int main() { int a[100]; }", idioms, Storage::stack));
}

TEST(Diff, APatchHasContextAndMarksAMissingLineEnd) {
  EXPECT_EQ(unified_diff("a.c", "1\n2\n3\n4\n5\n6", "1\n2\n3\n4\nV\n6"),
            "--- a/a.c\n+++ b/a.c\n@@ -2,5 +2,5 @@\n 2\n 3\n 4\n-5\n+V\n 6\n"
            "\\ No newline at end of file\n");
  EXPECT_THAT(changed_lines("1\n2\n3\n4\n", "1\nII\n3\nnew\n4\n"), ElementsAre(2, 4));
}

TEST(Diff, AChangedFileKeepsItsMarkAndItsLineEnds) {
  EXPECT_EQ(as_saved("\xEF\xBB\xBFx\r\ny\r\n", "x\ny\n", "x\nz\nY\n"),
            "\xEF\xBB\xBFx\r\nz\r\nY\r\n");
  EXPECT_EQ(as_saved(std::string("\xFF\xFEx\0\n\0", 6), "x\n", "y\n"),
            std::string("\xFF\xFEy\0\n\0", 6));
}

TEST(InputTraits, WhatAllFailuresShareIsNamedOnlyWhenPassesLackIt) {
  const FormatPtr format = parse_format("N: 1..9\na[N]: 1..99\n");
  std::vector<std::string> single;
  std::vector<std::string> equal;
  std::vector<std::string> others;
  for (int value = 1; value <= 40; ++value) {
    const std::string word = std::to_string(value);
    if (value % 7 == 0) single.push_back("1\n" + word + "\n");
    if (value % 7 == 0) equal.push_back(fmt::format("3\n{0} 60 {0}\n", value));
    others.push_back("3\n" + word + " 60 50\n");
  }
  EXPECT_THAT(shared_traits(format, single, others), ElementsAre(HasSubstr("only when N = 1")));
  EXPECT_THAT(shared_traits(format, equal, others), ElementsAre(HasSubstr("two of a are equal")));
  EXPECT_THAT(shared_traits(format, {others.data() + 1, 1}, others), IsEmpty());
  EXPECT_THAT(shared_traits(format, others, others), IsEmpty());
  EXPECT_THAT(bounds_of(format), ElementsAre("N = 1", "N = 9", "a = 1", "a = 99"));
  EXPECT_THAT(bounds_reached(format, "1\n99\n"), ElementsAre(true, false, false, true));
}

}  // namespace
}  // namespace gauntlet
