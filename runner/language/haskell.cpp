#include <fmt/format.h>

#include "runner/language/dialect.hpp"

namespace gauntlet {
namespace {

constexpr const char* haskell_rows = R"(
haskell:
  package: ghc
  extensions: [.hs]
  compile: ghc -O2 -w -v0 -outputdir .objects -optl-s -o program {main}
  compile_seconds: 60
  run: "{folder}/program"
  readable: /var/lib/ghc
  example: main = putStrLn "ok"
)";

Outline outline_haskell(const Code& code) {
  const bool has_main = code.has("main =") || code.has("main ::");
  Outline outline{.can_start = has_main, .is_program = has_main};
  for (std::size_t at = 0; at < code.size(); ++at) {
    if (!code.has(at, "import")) continue;
    std::size_t name = code.has(at + 1, "qualified") ? at + 2 : at + 1;
    outline.uses.push_back(replaced(code.dotted_name(name), ".", "/") + ".hs");
  }
  return outline;
}

/// Only `error`, `undefined` and a failed match say where they were.
std::optional<Fault> haskell_fault(const Run& run) {
  const auto lines = report_lines(run);
  const auto report = from_last(lines, "program: ");
  if (ended_well(run) || report.empty()) return std::nullopt;
  std::string_view said = text_after(report.front(), "program: ");
  Fault fault;
  if (mentions(said, ".hs:")) {
    // A span of lines is written `a.hs:(3,1)-(4,9)`.
    add_place(fault, replaced(mentions(said, " at ") ? text_after(said, " at ") : said, ":(", ":"));
    if (!mentions(said, " at ")) said = text_after(said, ": ");
  }
  fault.what = fmt::format("fails: {}", said);
  for (const std::string_view line : report) add_place(fault, text_after(line, ", called at "));
  return fault;
}

}  // namespace

const Dialect& haskell_dialect() {
  static const Dialect dialect{.name = "haskell",
                               .rows = haskell_rows,
                               .syntax = {.line_comment = "--",
                                          .comment_start = "{-",
                                          .comment_end = "-}",
                                          .primes = true,
                                          .operators = "<- .. =>"},
                               .host = Host::native,
                               .outline = outline_haskell,
                               .read_fault = haskell_fault};
  return dialect;
}

}  // namespace gauntlet
