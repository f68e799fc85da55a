#include "runner/toolchain/java_outline.hpp"

#include <gmock/gmock.h>
#include <rapidcheck.h>

namespace gauntlet {
namespace {

using testing::ElementsAre;

TEST(OutlineJava, FindsThePublicClassAndEachMainWithItsPackage) {
  const JavaOutline outline = outline_java(R"(
    package boj . gold;
    class Helper { public static class Inner { static void main(String[] a) {} } }
    public final class 뱀 { public static void main(String... a) {} })");
  EXPECT_EQ(outline.public_class, "뱀");
  EXPECT_THAT(outline.main_classes, ElementsAre("boj.gold.Helper$Inner", "boj.gold.뱀"));
}

TEST(OutlineJava, IsNotMisledByCommentsOrLiterals) {
  const JavaOutline outline = outline_java(R"(
    // package old;
    /* public class Old { void main() */
    class A { char c = '}'; String s = "\"} class B {"; Object o = A.class;
              public static void main(String[] a) {} })");
  EXPECT_EQ(outline.public_class, std::nullopt);
  EXPECT_THAT(outline.main_classes, ElementsAre("A"));
}

TEST(OutlineJava, FindsNoMainInAnyTextThatLacksTheWord) {
  const auto piece = rc::gen::element<std::string>("/*", "*/", "//", "\"", "\"\"\"", "'", "\\", "{",
                                                   "}", "class ", "package ", "void ", "A", "\n");
  EXPECT_TRUE(rc::check([&] {
    std::string source;
    for (const auto& part : *rc::gen::container<std::vector<std::string>>(piece)) source += part;
    RC_ASSERT(outline_java(source).main_classes.empty());
  }));
}

}  // namespace
}  // namespace gauntlet
