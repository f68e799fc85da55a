#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "reference/format/document.hpp"
#include "reference/reference.hpp"

namespace gauntlet {

/// A rule that a format cannot express. It is asked only about documents that fit the format.
using Rule = std::function<std::optional<Violation>(const Document&)>;

/// What became of an input that a user supplied.
struct Validation {
  std::optional<Violation> violation;  ///< Set when the input is illegal.
  std::vector<Violation> quirks;       ///< Forgiven departures from the clean form.
  std::string clean;                   ///< A legal input as a program should receive it.
};

/// Checks a saved input against a format and then `rule`, which may be empty.
Validation validate_input(const FormatPtr& format, const Rule& rule, std::string_view saved);

/// The rules as a mistaken program follows them.
struct Variation {
  /// What such a program prints, or nothing where it would crash or never end.
  std::function<std::optional<std::string>(std::string_view input)> predict;
  std::function<Trace(std::string_view input)> trace;
  /// A legal input on which such a program runs as a right one does on `input`. For a mistake that
  /// ends most runs too soon to be told from others; empty otherwise.
  std::function<std::string(std::string_view input)> counterpart;
};

/// A known misreading of a statement.
struct Mistake {
  std::string id;
  std::string message;  ///< What the program does, in a sentence.
  std::string rule;     ///< What the statement asks instead, in a sentence.
  /// One for each way in which programs make it, the most usual first. Never empty.
  std::vector<Variation> variations;
};

/// What is right for one problem. Every function may be called from any thread.
struct Checker {
  std::function<Validation(std::string_view saved)> validate;
  /// Why `output` cannot be the answer, judged without solving. Empty when no range is known.
  std::function<std::optional<std::string>(std::string_view input, std::string_view output)>
      out_of_range;
  std::vector<Mistake> mistakes;
};

}  // namespace gauntlet
