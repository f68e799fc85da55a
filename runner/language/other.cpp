#include "runner/language/dialect.hpp"

namespace gauntlet {
namespace {

/// Any string may name a file.
Outline outline_other(const Code& code) {
  Outline outline{.can_start = true};
  for (std::size_t at = 0; at < code.size(); ++at) {
    if (code.is_string(at)) outline.uses.emplace_back(code[at].content());
  }
  return outline;
}

}  // namespace

const Dialect& binary_dialect() {
  static const Dialect dialect{.name = "binary",
                               .rows = R"(
binary:
  run: "{main}"
  # The leak checker of a binary that was built with AddressSanitizer cannot work when confined.
  environment: ASAN_OPTIONS=detect_leaks=0
)",
                               .host = Host::native,
                               .outline = outline_other,
                               .read_fault = sanitizer_fault};
  return dialect;
}

const Dialect& other_dialect() {
  static const Dialect dialect{
      .name = "other",
      .rows = "script: {run: '{main}', processes: true}",  // Any other file that starts with `#!`.
      .syntax = {.line_comment = "#", .comment_start = "", .single_quoted_text = true},
      .needs_utf8 = false,
      .outline = outline_other,
      .read_fault = sanitizer_fault};
  return dialect;
}

}  // namespace gauntlet
