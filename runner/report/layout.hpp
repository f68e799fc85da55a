#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "reference/text/phrases.hpp"
#include "runner/result/verdict.hpp"

// The pieces that text for a terminal is made of.

#include "runner/process/limits.hpp"

namespace gauntlet {

enum class Ink : std::uint8_t { strong, faint, good, bad, caution };

Ink ink_for(Verdict verdict);

/// `text` in `ink`, or as it is without `colour`.
std::string inked(std::string_view text, Ink ink, bool colour);

/// Untrusted text as indented lines that are safe to print, cut to about a screenful.
std::string indented(std::string_view text);

/// `label` and untrusted text: side by side when that is one short line, else one above the other.
std::string labelled(std::string_view label, std::string_view text);

/// Lines up rows of printable cells. `alignment` has a '<' or '>' for each column.
std::string aligned(const std::vector<std::vector<std::string>>& rows, std::string_view alignment);

/// "12 ms" and "3.5 MiB".
std::string in_milliseconds(std::chrono::microseconds time);
std::string in_mebibytes(Bytes size);

}  // namespace gauntlet
