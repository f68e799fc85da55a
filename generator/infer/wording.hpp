#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace gauntlet::infer {

/// One piece of a statement, the same in plain text and LaTeX, and in English and Korean.
struct Token {
  enum class Kind : std::uint8_t {
    number,
    name,    ///< Latin letters, with any digits after them: a word or a variable.
    symbol,  ///< Such as `<=`, `(` or `^`.
    phrase,  ///< Wording that bounds something, such as `@most` for "no more than".
    word,    ///< In another script.
    stop,    ///< The end of a sentence or a line.
  };

  Kind kind = Kind::stop;
  std::string text;
  std::string subscript;
  bool is_joined = false;   ///< To the token before it, with no space.
  bool is_in_math = false;  ///< Between dollar signs.
};

std::vector<Token> tokens_of(std::string_view text);

}  // namespace gauntlet::infer
