#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "runner/language/fault.hpp"
#include "runner/language/idioms.hpp"
#include "runner/language/outline.hpp"
#include "runner/language/source.hpp"

namespace gauntlet {

/// What can keep a program warm.
enum class Host : std::uint8_t { none, native, python, jvm, node };

/// How to make a tool behind a version manager's shim say where it lives.
struct WhereQuestion {
  Words arguments;
  std::string_view prefix;  ///< Starts the line of the answer.
  std::string_view to_bin;  ///< From the answer to the tool's folder, unless it names the tool.
};

/// A file that is slow to make and then speeds up every compilation, such as a precompiled header.
struct PrecompiledFile {
  std::string name;
  Bytes likely_size;
  std::vector<SourceFile> sources;  ///< What it is made from. They stay beside it.
  Words making;                     ///< The compiler's arguments that make it.
  Words using_it;                   ///< Those that use it, from `{folder}`.
  Words signs_of_damage;            ///< What the compiler says when it is broken.
};

/// What makes a compilation faster and leaves its meaning alone.
struct Speedup {
  Words arguments;
  std::optional<PrecompiledFile> file;
};

/// All that gauntlet knows of a language, or of a few close ones such as C and C++. Each has one
/// file in this folder, and no other code tells them apart. A function that is not needed is null.
struct Dialect {
  std::string_view name;  ///< The `family` of config.yaml.
  /// Its rows of the table of languages, as in config.yaml: how to recognise, build and run it.
  std::string rows;
  Syntax syntax;
  Host host = Host::none;
  bool links_fork_server = false;  ///< Its compiler takes an object file among the sources.
  bool needs_utf8 = true;          ///< Its tools may reject other bytes, even in a comment.

  std::string_view version_option = "--version";
  std::string_view assertion_option;  ///< Turns `assert` on, if the runtime has it off.
  std::string_view out_of_memory;     ///< What the runtime says as it stops at `{most_heap_mib}`.
  Words quick_flags;                  ///< Compile soon, with every error and no warning.
  std::optional<WhereQuestion> where;
  std::string_view environment_file;  ///< Marks a virtual environment, and names its `home = `.

  Words search_variables;           ///< Those of the shell that list folders of libraries.
  std::string_view library_folder;  ///< Holds libraries, beside a source or above it.
  Words standard_modules;           ///< Files that would hide a part of the standard library.

  Outline (*outline)(const Code& code) = nullptr;
  /// Names the copies and the class to start as its tools need them.
  void (*arrange)(Sources& sources) = nullptr;
  Speedup (*speedup)(const Sources& sources, const std::filesystem::path& compiler,
                     const Words& arguments) = nullptr;
  /// Those that depend on the version of the runtime. They go before the options of `run`.
  Words (*runtime_options)(const std::filesystem::path& runtime) = nullptr;
  /// Reads a traceback, a panic or a sanitizer's report from a run's standard error.
  std::optional<Fault> (*read_fault)(const Run& run) = nullptr;
  /// What its compiler's errors leave unsaid, or else "".
  std::string (*advise)(const Sources& sources, std::string_view errors) = nullptr;
  const Idioms* idioms = nullptr;  ///< For `fix` and `audit`.
};

const Dialect& binary_dialect();
const Dialect& gcc_dialect();
const Dialect& python_dialect();
const Dialect& java_dialect();
const Dialect& node_dialect();
const Dialect& rust_dialect();
const Dialect& kotlin_dialect();
const Dialect& go_dialect();
const Dialect& csharp_dialect();
const Dialect& haskell_dialect();
const Dialect& ruby_dialect();
/// For scripts, and for the languages that users add.
const Dialect& other_dialect();

/// In the order of the table.
inline std::vector<const Dialect*> dialects() {
  return {&binary_dialect(), &gcc_dialect(),     &python_dialect(), &java_dialect(),
          &node_dialect(),   &rust_dialect(),    &kotlin_dialect(), &go_dialect(),
          &csharp_dialect(), &haskell_dialect(), &ruby_dialect(),   &other_dialect()};
}

}  // namespace gauntlet
