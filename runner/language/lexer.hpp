#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

namespace gauntlet {

/// How a language writes its comments and literals. The defaults are what C's relatives share.
struct Syntax {
  std::string_view line_comment = "//";
  std::string_view comment_start = "/*";  ///< Empty when there are only line comments.
  std::string_view comment_end = "*/";
  std::string_view long_quote;      ///< Opens and closes a string that may span lines.
  bool directives = false;          ///< A line that starts with `#` is for the preprocessor.
  bool raw_strings = false;         ///< `R"x(...)x"`
  bool single_quoted_text = false;  ///< `'...'` is a string, and not one character.
  bool patterns = false;            ///< `/.../` is a regular expression where a value may stand.
  bool primes = false;              ///< A name may end in `'`.
  std::string_view operators;       ///< Its own of several characters, between spaces.
};

inline constexpr Syntax c_syntax{.directives = true, .raw_strings = true};  ///< C and C++.
inline constexpr Syntax java_syntax{.long_quote = R"(""")", .operators = ">>> >>>="};
inline constexpr Syntax javascript_syntax{.long_quote = "`",
                                          .single_quoted_text = true,
                                          .patterns = true,
                                          .operators = "=== !== ** **= => >>> >>>= ?? ?."};
inline constexpr Syntax python_syntax{.line_comment = "#",
                                      .comment_start = "",
                                      .long_quote = R"(""")",
                                      .single_quoted_text = true,
                                      .operators = "** **= // //= :="};

/// One token of a program's source.
struct SourceToken {
  enum class Kind : std::uint8_t {
    name,       ///< Keywords too.
    number,     ///< Without a sign; with its suffix and separators: `1'000LL`, `1e-9`, `.5`.
    string,     ///< With its quotes and prefix. Also `<header>` after `#include`, and a pattern.
    character,  ///< `'a'`, where that is no string.
    symbol,     ///< An operator or a mark, as long as it can be: `<<=`, and `>>` in a template.
    directive,  ///< `#define`, `# if`. The rest of its line follows as ordinary tokens.
  };

  Kind kind = Kind::symbol;
  std::string_view text;      ///< Points into the source.
  std::size_t offset = 0;     ///< In bytes.
  int line = 1;               ///< Where it starts, from 1.
  bool in_directive = false;  ///< It is on a preprocessor line.
  bool conditional = false;   ///< It lies between an `#if` and its `#endif`.

  /// What stands between the quotes of a string or a character, with escapes as they are written.
  std::string_view content() const;
};

/// The tokens of `source`, without comments or white space, in time linear in its size. Any bytes
/// are accepted: errors are the compiler's to report.
std::vector<SourceToken> lex(std::string_view source, const Syntax& syntax);

}  // namespace gauntlet
