#include "runner/language/lexer.hpp"

#include <algorithm>

#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

namespace gauntlet {
namespace {

using testing::ElementsAre;

std::vector<std::string_view> texts(std::string_view source, const Syntax& syntax) {
  std::vector<std::string_view> found;
  for (const SourceToken& token : lex(source, syntax)) found.push_back(token.text);
  return found;
}

TEST(Lexer, TakesTheLongestOperatorAndWholeNumbers) {
  EXPECT_THAT(texts("a<<=1'000LL+1e-9-0xe-.5;", c_syntax),
              ElementsAre("a", "<<=", "1'000LL", "+", "1e-9", "-", "0xe", "-", ".5", ";"));
  EXPECT_THAT(texts("a//=2**b # c", python_syntax), ElementsAre("a", "//=", "2", "**", "b"));
}

TEST(Lexer, FindsNoCodeInCommentsOrLiterals) {
  EXPECT_THAT(texts("/* \" */ '\"' \"\\\"//\" // x\nR\"x()\")x\" y", c_syntax),
              ElementsAre("'\"'", "\"\\\"//\"", "R\"x()\")x\"", "y"));
  EXPECT_THAT(texts("f'{a}#' '''\n'\n''' b", python_syntax),
              ElementsAre("f'{a}#'", "'''\n'\n'''", "b"));
  EXPECT_THAT(texts("f(/[/']+/g) / `\n`", javascript_syntax),
              ElementsAre("f", "(", "/[/']+/g", ")", "/", "`\n`"));
}

TEST(Lexer, MarksWhatThePreprocessorDecides) {
  const auto tokens = lex("#include <a/b.h>\n# ifdef X\nf\n#endif\n#define N \\\n 5\ng", c_syntax);
  ASSERT_EQ(tokens.size(), 10);
  EXPECT_EQ(tokens[1].content(), "a/b.h");
  EXPECT_TRUE(tokens[4].conditional && !tokens[4].in_directive);
  EXPECT_TRUE(!tokens[8].conditional && tokens[8].in_directive);
  EXPECT_FALSE(tokens[9].in_directive);
  EXPECT_EQ(tokens[9].line, 7);
}

RC_GTEST_PROP(Lexer, TokensOfAnyTextLieWhereTheySay, ()) {
  const auto source =
      *rc::gen::container<std::string>(rc::gen::elementOf(std::string("\"'`/*\\\n#R(e1.<- [\xB0")));
  for (const Syntax& syntax : {c_syntax, java_syntax, javascript_syntax, python_syntax}) {
    std::size_t end = 0;
    for (const SourceToken& token : lex(source, syntax)) {
      RC_ASSERT(token.offset >= end && !token.text.empty());
      RC_ASSERT(source.substr(token.offset, token.text.size()) == std::string(token.text));
      RC_ASSERT(token.line == 1 + std::count(source.begin(), source.begin() + token.offset, '\n'));
      RC_ASSERT(token.content().size() < token.text.size());
      end = token.offset + token.text.size();
    }
  }
}

}  // namespace
}  // namespace gauntlet
