#pragma once

#include <chrono>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "runner/language/dialect.hpp"

namespace gauntlet {

/// The extra time and memory that a judge gives a slower language.
struct Allowance {
  int time_factor = 1;
  std::chrono::milliseconds extra_time{};
  int memory_factor = 1;
  Bytes extra_memory;
};

/// One row of the table of languages. docs/languages.md describes each field.
struct Language {
  std::string name;
  const Dialect* dialect = nullptr;
  std::string package;  ///< What to install when its tools are missing.
  Words extensions;
  Words companions;             ///< Extensions of files that are copied but not compiled.
  std::vector<Words> compile;   ///< Tried in order until one succeeds.
  std::vector<Words> sanitize;  ///< Flags that make a sanitizer build, tried in the same way.
  std::chrono::milliseconds compile_time = std::chrono::seconds(20);
  Words run;
  Words environment;
  Words readable;  ///< Glob patterns for what its tools need outside their own tree.
  bool processes = false;
  Allowance allowance;
  std::string example;  ///< A program that prints `ok`, to tell a broken tool from a broken source.
};

/// The built-in table with the user's changes.
struct Config {
  std::vector<Language> languages;
  Bytes cache_size = mebibytes(1024);
  std::string fingerprint;  ///< Of the files that it was read from.

  /// UsageError, with a suggestion, if there is no such language.
  const Language& named(std::string_view name) const;
  /// The first language that claims the file's extension, or null.
  const Language* by_extension(const std::filesystem::path& file) const;
  /// The first language that is run by `interpreter`, whatever its version, or null.
  const Language* by_interpreter(std::string_view interpreter) const;
};

/// Whether the file's extension is listed, as it is or in lower case.
bool has_extension(const std::filesystem::path& file, const Words& extensions);

/// gauntlet's folder under an XDG base folder, such as ("XDG_CACHE_HOME", ".cache").
std::optional<std::filesystem::path> user_folder(const char* variable, std::string_view in_home);

/// Reads the built-in table, then the user's config.yaml if there is one. UsageError names the
/// line of any mistake in that.
Config load_config();

}  // namespace gauntlet
