#pragma once

#include <string_view>
#include <vector>

#include "runner/language/lexer.hpp"

namespace gauntlet {

/// A type, and one that holds more.
struct Widening {
  std::string_view narrow;
  std::string_view wide;
};

/// What it takes to make small changes to a language's source, and to switch them at run time.
/// Patterns are fmt's. The defaults are what C's relatives share.
struct Idioms {
  Syntax syntax;
  bool indented = false;       ///< Blocks are marked by indentation, not by braces.
  bool script = false;         ///< Statements run outside functions, and a line's end may end one.
  bool checks_flow = false;    ///< A path without a `return` or an assignment does not compile.
  bool unset_locals = false;   ///< A local variable starts with whatever was in memory.
  std::string_view end = ";";  ///< Of a statement.
  std::string_view nothing = "{}";  ///< A statement that does nothing.
  std::string_view both = "&&";
  std::string_view either = "||";
  std::string_view negation = "!({})";
  std::string_view quotient = "/";  ///< Of whole numbers.

  /// Names that are taken for each other, each group between spaces.
  std::vector<std::string_view> confusable;
  std::vector<std::string_view> conversions;  ///< Of a number: `abs({})`.
  std::vector<std::string_view> resets;       ///< Of a container: `{}.clear()`.
  std::vector<Widening> widenings;

  /// Defines two functions of a place `k` over the shared region, an array of 32-bit numbers.
  /// `choice` gives item 2k + 1. `probe` does so too, sets item 2k + 2, takes one from item 0, and
  /// ends the program once that is below zero.
  std::string_view probes;
  bool probes_last = false;  ///< They follow the source, and do not lead it.
  std::string_view probe = "gauntlet_probe({})";
  std::string_view choice = "gauntlet_choice({})";
  std::string_view truth = "({})";   ///< Make each text of a condition, or of a part of a `for`,
  std::string_view effect = "({})";  ///< one that can be chosen,
  std::string_view use = "{}";       ///< and such a choice a part of a `for` again.

  /// Where the compiler stops at one error: a program that reads statements, each ended by a zero
  /// byte, and prints the number, from 0, of each that is malformed.
  std::string_view syntax_filter;
  std::size_t most_changes = 6000;  ///< That one build holds.
};

}  // namespace gauntlet
