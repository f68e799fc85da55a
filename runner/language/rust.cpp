#include <fmt/format.h>

#include "runner/language/dialect.hpp"

namespace gauntlet {
namespace {

constexpr const char* rust_rows = R"(
rust:
  package: rustc
  extensions: [.rs]
  compile: rustc --edition 2021 -O -A warnings -C linker=gcc -C link-arg=-s
    --crate-name program -o program {main}
  run: "{folder}/program"
  memory: {extra_mib: 16}
  example: fn main() { println!("ok"); }
)";

Outline outline_rust(const Code& code) {
  const bool has_main = code.has("fn main (");
  Outline outline{.can_start = has_main, .is_program = has_main};
  for (std::size_t at = 0; at < code.size(); ++at) {
    if (!code.has(at, "mod") || !code.has(at + 2, ";")) continue;
    const std::string name(code[at + 1].text);
    outline.uses.insert(outline.uses.end(), {name + ".rs", name + "/mod.rs"});
  }
  return outline;
}

std::optional<Fault> rust_fault(const Run& run) {
  if (mentions(run.errors, "has overflowed its stack")) return Fault{"overflows its stack"};
  const auto lines = report_lines(run);
  const auto panic = from_first(lines, " panicked at ");
  if (panic.empty()) return std::nullopt;
  // Before Rust 1.73 the message came first, in quotes, on the same line.
  const std::string_view rest = text_after(panic.front(), " panicked at ");
  const bool is_old = rest.starts_with('\'') && mentions(rest, "', ");
  const std::size_t split = rest.rfind("', ");
  const auto message = is_old ? rest.substr(1, split - 1) : panic.size() > 1 ? panic[1] : "";
  Fault fault{fmt::format("panics: {}", message)};
  add_place(fault, is_old ? rest.substr(split + 3) : rest);
  return fault;
}

}  // namespace

const Dialect& rust_dialect() {
  static const Dialect dialect{.name = "rust",
                               .rows = rust_rows,
                               .host = Host::native,
                               .where = {{{"--print", "sysroot"}, "", "bin"}},
                               .outline = outline_rust,
                               .read_fault = rust_fault};
  return dialect;
}

}  // namespace gauntlet
