#pragma once

#include <span>
#include <string>
#include <string_view>

#include "runner/judge/judge.hpp"

namespace gauntlet {

/// A way to pick a program's answer out of all that it printed.
struct Sieve {
  std::string_view keeps;  ///< "the last line".
  /// `answer` gives only the shape to look for, such as the number of lines.
  std::string (*pick)(std::string_view answer, std::string_view output);
};

/// Whether an output is longer than its answer, and short enough to be sifted. Never where the
/// answer is empty, since any output can be sifted down to that.
bool says_too_much(const Judgement& judgement);

/// The sieve that best parts an answer from text that is none in `runs`, if it does that too often
/// for chance. The answer need not be right. Null otherwise.
const Sieve* find_sieve(const Problem& problem, std::span<const Judgement> runs);

/// The same problem, judging only what `sieve` keeps. Both must outlive the result.
Problem with_sieve(const Problem& problem, const Sieve& sieve);

}  // namespace gauntlet
