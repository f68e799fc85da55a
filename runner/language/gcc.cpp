#include <unistd.h>

#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "reference/text/text.hpp"
#include "runner/language/dialect.hpp"
#include "runner/language/large_array.hpp"

namespace gauntlet {
namespace {

constexpr std::string_view gcc_rows = R"(
c:
  package: gcc libc6-dev
  extensions: [.c]
  companions: [.h, .inc]
  compile:
    - gcc -std=gnu11 FLAGS -lm
    # Since GCC 14, old C that judges accept is an error without this.
    - gcc -std=gnu11 -fpermissive -w FLAGS -lm
    - gcc -std=gnu2x FLAGS -lm
  # Some programs link only when their inline functions are inlined, hence the second try.
  sanitize:
    - -O0 -g1 -no-pie -fsanitize=address,undefined -D_GLIBCXX_ASSERTIONS
    - -O1 -g1 -no-pie -fsanitize=address,undefined -D_GLIBCXX_ASSERTIONS -fno-omit-frame-pointer
  run: "{folder}/program"
  example: "#include <stdio.h>\nint main(void) { puts(\"ok\"); }"

cpp:
  like: c
  package: g++
  extensions: [.cpp, .cc, .cxx, .c++, .C, .c]
  companions: [.h, .hpp, .hh, .hxx, .inc, .inl, .ipp, .tcc, .tpp]
  compile:
    - g++ -std=gnu++20 FLAGS
    - g++ -std=gnu++17 FLAGS
    - g++ -std=gnu++2b FLAGS
    - g++ -std=gnu++2c FLAGS
  example: "#include <cstdio>\nint main() { std::puts(\"ok\"); }"
)";
constexpr std::string_view gcc_flags =
    "-O2 -static -DONLINE_JUDGE -DBOJ -s -pipe -fmax-errors=5 -idirafter . -o program {sources}";

Outline outline_c(const Code& code) {
  const bool has_main = code.has("main (");
  Outline outline{.can_start = has_main, .is_program = has_main};
  for (std::size_t at = 0; at < code.size(); ++at) {
    if (code[at].in_directive && code[at].text.ends_with("include") && code.is_string(at + 1)) {
      outline.uses.emplace_back(code[at + 1].content());
    }
  }
  return outline;
}

/// A source that another one includes is not compiled by itself.
void skip_included(Sources& sources) {
  if (sources.files.size() == 1) return;
  for (const SourceFile& user : sources.files) {
    const auto folder = std::filesystem::path(user.name.copy).parent_path();
    for (const std::string& name : outline_c({user.text, c_syntax}).uses) {
      const std::string beside = (folder / name).lexically_normal();
      for (SourceFile& file : sources.files) {
        file.compiled &= &file == &user || (file.name.copy != name && file.name.copy != beside);
      }
    }
  }
}

/// The arguments that bear on what a header means, so that builds which differ only in their
/// warnings, their probes or their linking share one precompiled header.
Words flags_for_a_header(const Words& arguments) {
  constexpr std::array idle{"{sources}", "{main}", "-w", "-s", "-static", "-no-pie"};
  constexpr std::array idle_starts{"-l",
                                   "-Wl,",
                                   "-fmax-errors",
                                   "-fno-diagnostics",
                                   "-fsanitize-coverage",
                                   "-ftrivial-auto-var-init"};
  Words flags;
  std::string level = "-O0";
  for (std::size_t at = 0; at < arguments.size(); ++at) {
    const std::string& word = arguments[at];
    const auto starts_it = [&](std::string_view start) { return word.starts_with(start); };
    if (word == "-o") {
      ++at;
    } else if (word.starts_with("-O")) {
      level = word;
    } else if (std::ranges::count(idle, word) == 0 &&
               std::ranges::none_of(idle_starts, starts_it)) {
      flags.push_back(word);
    }
  }
  // A header with line tables also serves a build without them.
  if (level == "-O0" && std::ranges::count(flags, "-g1") == 0) flags.emplace_back("-g1");
  flags.push_back(level);
  return flags;
}

/// The header only joins the search path. So g++ itself decides whether it may stand in for the
/// real one: not after any code, pragma or macro that could change what that declares.
PrecompiledFile precompiled_header(const Words& arguments) {
  PrecompiledFile header{
      .name = "bits/stdc++.h.gch",
      .likely_size = mebibytes(160),
      // When a source includes the header twice, g++ looks for its text beside the precompiled one.
      .sources = {{.name = {"bits/stdc++.h"}, .text = "#include_next <bits/stdc++.h>\n"},
                  {.name = {"bits/all.h"}, .text = "#include <bits/stdc++.h>\n"}},
      .using_it = {"-isystem", "{folder}"},
      .signs_of_damage = {"PCH", "precompiled", "internal compiler error"}};
  header.making = flags_for_a_header(arguments);
  header.making.insert(header.making.end(), {"-x", "c++-header", "bits/all.h", "-o", header.name});
  return header;
}

Speedup speed_up_gcc(const Sources& sources, const std::filesystem::path& compiler,
                     const Words& arguments) {
  Speedup speedup;
#ifdef __x86_64__
  // These link a static program in half the time that the default linker takes.
  for (const std::string linker : {"lld", "gold"}) {
    const std::filesystem::path program = compiler.parent_path() / ("ld." + linker);
    if (::access(program.c_str(), X_OK) == 0) speedup.arguments = {"-fuse-ld=" + linker};
  }
#endif
  const auto includes_all = [](const SourceFile& file) {
    return mentions(file.text, "bits/stdc++.h");
  };
  const std::string name = compiler.filename();
  if (mentions(name, "g++") && !mentions(name, "clang") &&
      std::ranges::any_of(sources.files, includes_all)) {
    speedup.file = precompiled_header(arguments);
  }
  return speedup;
}

/// The probes go after a source's own `#define int long long`, and so say `signed`.
Idioms c_idioms() {
  return {
      .syntax = c_syntax,
      .unset_locals = true,
      .confusable = {"min max", "floor ceil round", "first second", "front back", "true false",
                     "lower_bound upper_bound", "push_back push_front", "pop_back pop_front",
                     "min_element max_element", "toupper tolower", "isupper islower", "abs fabs",
                     "INT_MIN INT_MAX", "LLONG_MIN LLONG_MAX"},
      .conversions = {"abs({})", "(long long){}", "(double){}", "(int){}"},
      .resets = {"{}.clear()", "memset({0}, 0, sizeof {0})"},
      .widenings = {{"int", "long long"}, {"float", "double"}, {"char", "int"}, {"short", "int"}},
      .probes = R"(
extern unsigned char* gauntlet_shared_memory;
#define gauntlet_choice(k) (((signed*)gauntlet_shared_memory)[2 * (k) + 1])
static signed gauntlet_probe(signed gauntlet_k) {
  (&gauntlet_choice(gauntlet_k))[1] = 1;
  if (--*(signed*)gauntlet_shared_memory < 0) __builtin__Exit(1);
  return gauntlet_choice(gauntlet_k);
}
)",
      .truth = "!!({})",
      .effect = "(void)({})"};
}

/// The linker names whatever lies behind an array that is too large, and not that array.
std::string name_large_array(const Sources& sources, std::string_view errors) {
  if (!mentions(errors, "relocation ")) return "";
  for (const SourceFile& file : sources.files) {
    const auto array = largest_array(file.text, c_idioms(), Storage::fixed);
    if (!array || array->size < mebibytes(256)) continue;
    return fmt::format("At line {} of {}, {}. Global arrays cannot exceed 2 GiB in all.\n",
                       array->line, printable_line(file.name.original),
                       printable_line(array->words()));
  }
  return "";
}

}  // namespace

const Dialect& gcc_dialect() {
  static const Idioms idioms = c_idioms();
  static const Dialect dialect{
      .name = "gcc",
      .rows = replaced(gcc_rows, "FLAGS", gcc_flags),
      .syntax = c_syntax,
      .host = Host::native,
      .links_fork_server = true,
      .needs_utf8 = false,
      .quick_flags = {"-O0", "-w", "-fmax-errors=0", "-fno-diagnostics-show-caret"},
      .search_variables = {"CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH", "LIBRARY_PATH"},
      .outline = outline_c,
      .arrange = skip_included,
      .speedup = speed_up_gcc,
      .read_fault = sanitizer_fault,
      .advise = name_large_array,
      .idioms = &idioms};
  return dialect;
}

}  // namespace gauntlet
