#include <algorithm>

#include <fmt/format.h>

#include "runner/language/dialect.hpp"

namespace gauntlet {
namespace {

constexpr const char* node_rows = R"(
javascript:
  package: nodejs
  extensions: [.js, .mjs, .cjs]
  companions: [.json]
  compile: node --check {main}
  # Both heaps are held within the memory limit, so that garbage alone does not break it.
  run: node --stack-size={stack_kib} --max-old-space-size={most_heap_mib}
    --max-semi-space-size=8 {main}
  environment: OPENSSL_CONF=/dev/null
  time: {factor: 3, extra_seconds: 2}
  memory: {factor: 2}
  example: console.log("ok");
)";

Outline outline_node(const Code& code) {
  Outline outline{.can_start = true};
  int depth = 0;
  for (std::size_t at = 0; at < code.size(); ++at) {
    depth += code.has(at, "{") ? 1 : code.has(at, "}") ? -1 : 0;
    const bool starts_line = at == 0 || code[at - 1].line < code[at].line || code.has(at - 1, ";");
    outline.is_program |=
        depth == 0 && starts_line && !code.has(at - 1, "=>") && code.has(at, "console . log (");
    if (!code.has(at, "require (") && !code.has(at, "import") && !code.has(at, "from")) continue;
    const std::string name(code[code.has(at + 1, "(") ? at + 2 : at + 1].content());
    if (!name.starts_with('.')) continue;
    for (const char* end : {"", ".js", ".json", "/index.js"}) outline.uses.push_back(name + end);
  }
  return outline;
}

/// Left to guess the kind of a module, `node --check` passes one that has a syntax error.
void name_modules(Sources& sources) {
  SourceFile& first = sources.files.front();
  const Code code(first.text, javascript_syntax);
  for (std::size_t at = 0; at < code.size() && first.name.copy.ends_with(".js"); ++at) {
    const bool declares = code.is_name(at + 1) || code.is_string(at + 1) || code.has(at + 1, "{") ||
                          code.has(at + 1, "*");
    if ((code.has(at, "import") || code.has(at, "export")) && declares && !code.has(at - 1, ".")) {
      first.name.copy = std::filesystem::path(first.name.copy).replace_extension(".mjs");
    }
  }
}

/// Node prints the place, the source line, a caret, and then what was thrown.
std::optional<Fault> node_fault(const Run& run) {
  const auto lines = report_lines(run);
  const auto is_caret = [](std::string_view line) {
    return mentions(line, "^") && line.find_first_not_of(" \t^") == std::string_view::npos;
  };
  const auto caret = std::find_if(lines.rbegin(), lines.rend(), is_caret);
  if (ended_well(run) || lines.rend() - caret < 3) return std::nullopt;
  const auto thrown =
      std::find_if(caret.base(), lines.end(), [](std::string_view line) { return !line.empty(); });
  if (thrown == lines.end()) return std::nullopt;
  Fault fault{.what = fmt::format("throws {}", *thrown), .whole_paths = true};
  add_stack(fault, {thrown, lines.end()}, "    at ", "(");
  add_place(fault, caret[2]);
  return fault;
}

Idioms node_idioms() {
  return {.syntax = javascript_syntax,
          .script = true,
          .confusable = {"min max", "floor ceil round", "true false", "pop shift", "push unshift",
                         "some every", "toUpperCase toLowerCase", "indexOf lastIndexOf"},
          .conversions = {"Math.abs({})", "Math.floor({})", "Number({})"},
          .probes = R"(
const gauntlet_fs = process.getBuiltinModule?.("fs") ?? require("fs");
const gauntlet_items = new Int32Array(gauntlet_fs.fstatSync(3).size >> 2);
gauntlet_fs.readSync(3, gauntlet_items, 0, gauntlet_items.byteLength, 0);
process.on("exit", () => gauntlet_fs.writeSync(3, gauntlet_items, 0, gauntlet_items.byteLength, 0));
const gauntlet_choice = (k) => gauntlet_items[2 * k + 1];
const gauntlet_probe = (k) => {
  gauntlet_items[2 * k + 2] = 1;
  if (--gauntlet_items[0] < 0) process.exit(1);
  return gauntlet_items[2 * k + 1];
};
)",
          .syntax_filter = R"(
let codes = "";
process.stdin.on("data", (piece) => (codes += piece)).on("end", () => {
  codes.split("\0").forEach((code, number) => {
    try {
      new Function(`"use strict"; async function f() { for (;;) { ${code}\n} }`);
    } catch {
      console.log(`${number}`);
    }
  });
});
)",
          .most_changes = 2000};
}

}  // namespace

const Dialect& node_dialect() {
  static const Idioms idioms = node_idioms();
  static const Dialect dialect{.name = "node",
                               .rows = node_rows,
                               .syntax = javascript_syntax,
                               .host = Host::node,
                               .out_of_memory = "JavaScript heap out of memory",
                               .where = {{{"-p", "process.execPath"}}},
                               .search_variables = {"NODE_PATH"},
                               .library_folder = "node_modules",
                               .outline = outline_node,
                               .arrange = name_modules,
                               .read_fault = node_fault,
                               .idioms = &idioms};
  return dialect;
}

}  // namespace gauntlet
