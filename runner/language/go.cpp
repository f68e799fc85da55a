#include <fmt/format.h>

#include "runner/language/dialect.hpp"

namespace gauntlet {
namespace {

constexpr const char* go_rows = R"(
go:
  package: golang-go
  extensions: [.go]
  compile: go build -ldflags=-w -o program {sources}
  # Since Go 1.20 this includes compiling the parts of the standard library that are used.
  compile_seconds: 60
  run: "{folder}/program"
  environment: GO111MODULE=off CGO_ENABLED=0 GOTOOLCHAIN=local GOMAXPROCS=1
    GO_TELEMETRY_CHILD=2 GOMEMLIMIT={heap_mib}MiB
  time: {extra_seconds: 2}
  memory: {extra_mib: 512}
  example: 'package main; import "os"; func main() { os.Stdout.WriteString("ok") }'
)";

Outline outline_go(const Code& code) {
  const bool has_main = code.has("func main (");
  return {.can_start = has_main, .is_program = has_main};
}

/// A line such as `panic: ...`, and then each call on two lines, the second with its place.
std::optional<Fault> go_fault(const Run& run) {
  const auto lines = report_lines(run);
  auto report = from_last(lines, "fatal error: ");
  if (report.empty()) report = from_first(lines, "panic: ");
  if (ended_well(run) || report.empty()) return std::nullopt;
  Fault fault{fmt::format("panics: {}", text_after(report.front(), ": "))};
  for (const std::string_view line : report) {
    if (line.starts_with('\t') && !mentions(line, "/src/")) add_place(fault, line.substr(1));
  }
  return fault;
}

}  // namespace

const Dialect& go_dialect() {
  static const Dialect dialect{.name = "go",
                               .rows = go_rows,
                               .syntax = {.long_quote = "`", .operators = ":= <- &^"},
                               .version_option = "version",
                               .where = {{{"env", "GOROOT"}, "", "bin"}},
                               .outline = outline_go,
                               .read_fault = go_fault};
  return dialect;
}

}  // namespace gauntlet
