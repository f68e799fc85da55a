#include <gtest/gtest.h>

#include "runner/language/dialect.hpp"

namespace gauntlet {
namespace {

/// The name of the copy, and the class to start.
std::string arranged(const std::string& source) {
  Sources sources{.files = {{.name = {"submission.java", "a.java"}, .text = source}}};
  java_dialect().arrange(sources);
  return sources.main_file() + " " + sources.main_class;
}

TEST(Java, IsNamedAfterItsPublicClassAndStartsThere) {
  EXPECT_EQ(arranged(R"(
    package boj . gold;
    class Helper { static void main(String[] a) {} }
    public final class 뱀 { public static void main(String... a) {} })"),
            "뱀.java boj.gold.뱀");
}

TEST(Java, MayStartInAnInnerClass) {
  EXPECT_EQ(arranged("class A { public static class B { static void main(String[] a) {} } }"),
            "Main.java A$B");
}

TEST(Java, IsNotMisledByCommentsOrLiterals) {
  EXPECT_EQ(arranged(R"(
    // package old;
    /* public class Old { void main() */
    class A { char c = '}'; String s = "\"} class B {"; Object o = A.class;
              public static void main(String[] a) {} })"),
            "Main.java A");
}

}  // namespace
}  // namespace gauntlet
