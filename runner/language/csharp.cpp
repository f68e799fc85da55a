#include "runner/language/dialect.hpp"

namespace gauntlet {
namespace {

constexpr const char* csharp_rows = R"(
csharp:
  package: mono-mcs libmono-system-numerics4.0-cil
  extensions: [.cs]
  compile: mcs -optimize+ -debug -unsafe -warn:0 -codepage:utf8 -define:ONLINE_JUDGE,BOJ
    -r:System.Numerics -out:program.exe {sources}
  run: mono --debug {folder}/program.exe
  environment: MONO_DISABLE_SHARED_AREA=1 MONO_DEBUG=no-gdb-backtrace
    MONO_GC_PARAMS=soft-heap-limit={heap_mib}m
  readable: /etc/mono
  time: {factor: 2, extra_seconds: 1}
  memory: {factor: 2, extra_mib: 16}
  example: class A { static void Main() { System.Console.WriteLine("ok"); } }
)";

Outline outline_csharp(const Code& code) {
  const bool has_main = code.has("Main (");
  return {.can_start = has_main, .is_program = has_main};
}

std::optional<Fault> csharp_fault(const Run& run) {
  if (mentions(run.errors, "StackOverflowException")) return Fault{"overflows its stack"};
  const auto lines = report_lines(run);
  const auto report = from_first(lines, "Unhandled Exception:");
  if (ended_well(run) || report.size() < 2) return std::nullopt;
  Fault fault{"throws " + replaced(report[1], "System.", "")};
  add_stack(fault, report, "  at ", "] in ");
  return fault;
}

}  // namespace

const Dialect& csharp_dialect() {
  static const Dialect dialect{.name = "csharp",
                               .rows = csharp_rows,
                               .syntax = {.directives = true, .operators = "=> ?? ?."},
                               .outline = outline_csharp,
                               .read_fault = csharp_fault};
  return dialect;
}

}  // namespace gauntlet
