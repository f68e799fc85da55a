#include "runner/toolchain/decode.hpp"

#include <algorithm>

#include "reference/text/unicode.hpp"

namespace gauntlet {

std::string decode_source(std::string_view saved) {
  return replaced(replaced(decode_text(saved), "\r\n", "\n"), "\r", "\n");
}

int mask_foreign_comments(std::string& text, const Dialect& dialect) {
  if (is_utf8(text)) return 0;
  int line = 0;
  auto gap = text.begin();
  const auto mask_up_to = [&](std::string::iterator end) {
    if (dialect.needs_utf8)
      std::replace_if(
          gap, end, [](unsigned char c) { return c > 127; }, '?');
  };
  for (const SourceToken& token : lex(text, dialect.syntax)) {
    const auto start = text.begin() + std::ptrdiff_t(token.offset);
    mask_up_to(start);
    gap = start + std::ssize(token.text);
    if (line == 0 && !is_utf8(token.text)) line = token.line;
  }
  mask_up_to(text.end());
  return line;
}

}  // namespace gauntlet
