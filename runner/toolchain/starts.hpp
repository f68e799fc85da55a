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
  bool is_test = false;              ///< It looks like a unit test.
  bool is_extra = false;             ///< The problem adds it to every submission.

  bool uses(const std::filesystem::path& other) const;
};

/// `text` is decoded.
Unit unit_of(const std::filesystem::path& name, std::string_view text, const Language& language);

/// Those that can start and are no module or test of another: one for each program, the likeliest
/// first.
std::vector<const Unit*> starts_among(const std::vector<Unit>& units);

/// The file that a program starts in, among `units`, which must outlive it.
class Selection {
 public:
  /// Takes a driver among the extra files, or else `entry`, or else the likeliest start.
  Selection(const std::vector<Unit>& units, const std::filesystem::path& entry);

  const Unit& start() const { return *start_; }
  /// The start and its rivals, if there is no good reason to prefer it to them. Otherwise empty.
  Words undecided() const;
  /// Whether `unit` is a test, or belongs to a rival: it is one, or lies with one and has a
  /// namesake elsewhere.
  bool leaves_out(const Unit& unit) const;
  /// The start's own, unless another source needs one that takes both, as C++ takes C.
  const Language& language() const;
  /// Empty when there was nothing to choose. Safe to print.
  std::string description() const;

 private:
  const std::vector<Unit>& units_;
  const Unit* start_ = nullptr;
  bool was_told_ = false;
  std::vector<const Unit*> rivals_;
};

/// Whether the sources only define a `solution`, for a site such as Programmers to call.
bool is_function_only(const Sources& sources);

}  // namespace gauntlet
