#pragma once

#include <filesystem>
#include <functional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "runner/toolchain/language.hpp"

// Which of the sources in a folder start a program. docs/languages.md states the rules.

namespace gauntlet {

/// What one source says of its place in a program.
struct Unit {
  std::filesystem::path name;  ///< Relative to the program's folder.
  const Language* language = nullptr;
  bool can_start = false;  ///< It has a `main`, or its language needs none.
  std::string title;       ///< The class that Java would start, or else the file's stem.
  std::set<std::string, std::less<>> references;  ///< The words by which it may name other files.

  bool uses(const std::filesystem::path& other) const;
};

/// `text` is decoded.
Unit unit_of(const std::filesystem::path& name, std::string_view text, const Language& language);

/// Those that can start and are no module of another: one for each program, the likeliest first.
std::vector<const Unit*> starts_among(const std::vector<Unit>& units);

/// Whether there is good reason to take `first` and not `other`, which comes later among starts.
bool is_clearly_before(const Unit& first, const Unit& other);

/// Whether it is called `main` or the like.
bool has_customary_name(const Unit& unit);

}  // namespace gauntlet
