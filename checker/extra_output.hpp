#pragma once

#include <span>
#include <string>
#include <string_view>

#include "checker/checker.hpp"
#include "checker/phrase.hpp"

namespace gauntlet {

/// A way to pick a program's answer out of all that it printed.
struct AnswerPart {
  std::string_view keeps;  ///< "the last line".
  /// `answer` gives only the shape to look for, such as the number of lines.
  std::string (*pick)(std::string_view answer, std::string_view output);
};

/// Whether an output is longer than its answer. Never where the answer is empty, since that is a
/// part of any output.
bool says_too_much(const Attempt& attempt);

/// The part that best holds the answer amid other text, if it does that too often for chance. The
/// answer need not be right. Null otherwise.
const AnswerPart* find_answer_part(std::span<const Attempt> attempts, const Checker& checker);

}  // namespace gauntlet
