#include <algorithm>
#include <cctype>

#include <fmt/format.h>

#include "runner/language/dialect.hpp"

namespace gauntlet {
namespace {

constexpr std::string_view python_rows = R"(
python:
  package: python3
  extensions: [.py, .py3]
  compile: python3 CHECK
  run: python3 -B -W ignore {main}
  # What `pip install --user` installed.
  environment: PYTHONUSERBASE=~/.local
  readable: ~/.local/lib/py*/site-packages
  time: {factor: 3, extra_seconds: 2}
  memory: {factor: 2, extra_mib: 32}
  example: print("ok")

pypy:
  like: python
  package: pypy3
  compile: pypy3 CHECK
  run: pypy3 -B -W ignore {main}
  # PyPy sizes its nursery by the processor's cache, which on a server exceeds a memory limit.
  environment: PYPY_GC_NURSERY=4MB PYTHONUSERBASE=~/.local
  memory: {factor: 2, extra_mib: 128}
)";
constexpr std::string_view syntax_check =
    "-I -S -W ignore -c \"import sys; sys.tracebacklimit = 0; f = sys.argv[1]; "
    "compile(open(f, 'rb').read(), f, 'exec')\" {main}";

/// Those after which people also name a solution.
constexpr const char* standard_modules =
    "abc array ast bisect calendar cmath code collections copy datetime decimal enum fractions "
    "functools graphlib heapq io itertools json keyword math numbers operator os queue random re "
    "select signal statistics string struct sys threading time token types typing";

/// `a.b` is a/b.py or a/b/__init__.py, and loads `a` too.
void add_module(const std::string& above, const std::string& dotted, Words& uses) {
  const std::string path = replaced(dotted, ".", "/") + "/";
  for (auto end = path.find('/'); end < path.size(); end = path.find('/', end + 1)) {
    if (end == 0) continue;
    for (const char* file : {".py", "/__init__.py"})
      uses.push_back(above + path.substr(0, end) + file);
  }
}

/// Reads `import a.b as c, d` or `from ..a import (b, c)`, and leaves `at` behind it.
void read_import(const Code& code, std::size_t& at, Words& uses) {
  std::string above;
  std::string package;
  if (code.has(at, "from")) {
    std::size_t dots = 0;
    while (code[++at].text.starts_with('.')) dots += code[at].text.size();
    for (; dots > 1 && above.size() < 100; --dots) above += "../";
    if (!code.has(at, "import")) package = code.dotted_name(at) + ".";
    if (!code.has(at, "import")) return;
  }
  do {
    at += code.has(at + 1, "(") ? 2 : 1;
    const std::string name = package + code.dotted_name(at);
    if (name.size() < 200) add_module(above, name.substr(0, name.find_last_not_of('.') + 1), uses);
    if (code.has(at, "as")) at += 2;
  } while (code.has(at, ","));
}

/// Looks at each statement that starts in the first column, with its block.
void read_top_level(const Code& code, Outline& outline) {
  bool runs = false;
  bool is_guarded = false;
  for (std::size_t at = 0; at < code.size(); ++at) {
    const SourceToken& token = code[at];
    if (code.is_name(at) && (token.offset == 0 || token.text.data()[-1] == '\n')) {
      runs = !has_word({"def", "class", "async", "import", "from"}, token.text);
      is_guarded = code.has(at, "if __name__") || code.has(at, "if ( __name__");
    }
    if (code.has(at, "@") && code[at - 1].line < token.line) runs = false;
    if (runs && code.has(at, "(")) outline.only_defines = false;
    outline.is_program |= runs && !is_guarded && code.has(at, "print (");
  }
}

Outline outline_python(const Code& code) {
  Outline outline{.can_start = true, .only_defines = true, .looks_upward = false};
  read_top_level(code, outline);
  for (std::size_t at = 0; at < code.size();) {
    if (code.has(at, "import") || code.has(at, "from")) {
      read_import(code, at, outline.uses);
    } else {
      ++at;
    }
  }
  return outline;
}

std::optional<Fault> python_fault(const Run& run) {
  // An exception ends a thread without changing the exit status.
  if (ended_well(run) && !mentions(run.errors, "Exception in thread")) return std::nullopt;
  const auto lines = report_lines(run);
  auto traceback = from_last(lines, "Traceback (most recent call last):");
  if (traceback.empty()) traceback = from_first(lines, "  File \"");  // Its start was cut off.
  Fault fault{.whole_paths = true};
  for (const std::string_view line : traceback) {
    if (mentions(line, "Traceback (most")) continue;
    if (line.starts_with("  File \"")) {
      add_place(fault, text_after(line, "\""), "\", line ");
    } else if (!line.empty() && std::isalpha(static_cast<unsigned char>(line.front())) != 0) {
      fault.what = fmt::format("raises {}", line);
      std::ranges::reverse(fault.stack);
      return fault;
    }
  }
  return std::nullopt;
}

Idioms python_idioms() {
  return {
      .syntax = python_syntax,
      .indented = true,
      .script = true,
      .end = "",
      .nothing = "pass",
      .both = "and",
      .either = "or",
      .negation = "not ({})",
      .quotient = "//",
      .confusable = {"min max", "floor ceil", "True False", "any all", "pop popleft", "upper lower",
                     "append appendleft", "bisect_left bisect_right", "int float", "find rfind"},
      .conversions = {"abs({})", "int({})"},
      .probes = R"(
import mmap as gauntlet_mmap, os as gauntlet_os
gauntlet_items = memoryview(gauntlet_mmap.mmap(3, 0)).cast("i")
def gauntlet_choice(k):
    return gauntlet_items[2 * k + 1]
def gauntlet_probe(k, items=gauntlet_items):
    items[2 * k + 2] = 1
    items[0] -= 1
    if items[0] < 0:
        gauntlet_os._exit(1)
    return items[2 * k + 1]
)",
      .syntax_filter = R"(
import ast, sys
for number, code in enumerate(sys.stdin.buffer.read().split(b"\0")):
    try:
        ast.parse(code)
    except (SyntaxError, ValueError):
        print(number)
)",
      .most_changes = 4000};
}

}  // namespace

const Dialect& python_dialect() {
  static const Idioms idioms = python_idioms();
  static const Dialect dialect{
      .name = "python",
      .rows = replaced(python_rows, "CHECK", syntax_check),
      .syntax = python_syntax,
      .host = Host::python,
      .where = {{{"-I", "-S", "-c", "import sys; print(sys.executable)"}}},
      .environment_file = "pyvenv.cfg",
      .search_variables = {"PYTHONPATH"},
      .standard_modules = split_words(replaced(standard_modules, " ", ".py ") + ".py"),
      .outline = outline_python,
      .read_fault = python_fault,
      .idioms = &idioms};
  return dialect;
}

}  // namespace gauntlet
