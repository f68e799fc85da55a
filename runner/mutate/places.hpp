#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "runner/language/parsed_source.hpp"

namespace gauntlet {

/// A piece of a source where a running program can choose between several texts.
struct SwitchPlace {
  enum class Kind : std::uint8_t {
    statement,  ///< A simple one.
    compound,   ///< Several, or one that holds others.
    gap,        ///< Between two statements. It has no text of its own.
    condition,
    value,
    effect,  ///< The first or last part of a `for`.
  };

  Kind kind = Kind::statement;
  std::size_t begin = 0;  ///< In bytes.
  std::size_t end = 0;
  int line = 0;
  std::string indent;
  std::string type;    ///< That each text of a value must be converted to, if any.
  bool usable = true;  ///< False once the compiler has refused a switch there.
};

/// In the source's order, and each before those that lie within it.
std::vector<SwitchPlace> switch_places(const ParsedSource& parsed);

}  // namespace gauntlet
