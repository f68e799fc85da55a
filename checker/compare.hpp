#pragma once

#include <cstdint>
#include <iosfwd>
#include <optional>
#include <string>
#include <string_view>

namespace gauntlet {

enum class CompareMode : std::uint8_t {
  lines,   ///< Line by line, ignoring spaces at a line's end and blank lines at the file's end.
  tokens,  ///< Word by word, however they are spaced.
  exact,   ///< Byte by byte.
};

struct Comparison {
  CompareMode mode = CompareMode::lines;
  bool ignore_case = false;
  /// With either tolerance, an expected number matches any number within it.
  std::optional<double> absolute_tolerance;
  std::optional<double> relative_tolerance;
};

enum class Match : std::uint8_t { same, spacing_differs, differs };

struct Compared {
  Match match = Match::same;
  std::string difference;        ///< The first one, with its line. Safe to print.
  std::optional<double> points;  ///< What a checker gave the output, if it said.
  std::optional<double> share;   ///< Or what part of the case's worth, from 0 to 1.
};

/// Compares in one pass, in memory that does not grow with the outputs.
Compared compare_outputs(std::streambuf& expected, std::streambuf& actual, const Comparison& how);
Compared compare_outputs(std::string_view expected, std::string_view actual, const Comparison& how);

}  // namespace gauntlet
