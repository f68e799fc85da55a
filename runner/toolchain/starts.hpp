#pragma once

#include <filesystem>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "runner/language/language.hpp"

// Which of the sources in a folder start a program. docs/languages.md states the rules.

namespace gauntlet {

/// What one source says of its place in a program.
struct Unit {
  std::filesystem::path name;  ///< Relative to the program's folder.
  const Language* language = nullptr;
  Outline outline;                   ///< Its title is the file's stem, unless it has another.
  std::set<std::string> used_names;  ///< Those of `outline.uses`, without their folders.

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
