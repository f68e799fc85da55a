#pragma once

#include <span>
#include <string_view>

#include "runner/problem/problem.hpp"

namespace gauntlet {

/// The code of a problem whose package, in `cases/<name>/`, is compiled into the program.
struct BuiltinProblem {
  std::string_view name;
  std::string_view number;  ///< On Baekjoon Online Judge.
  const FormatPtr& (*format)();
  Reference (*reference)();
  Checker (*checker)();
  Generator (*generator)();
};

std::span<const BuiltinProblem> builtin_problems();

/// The problem with this name or number, or null.
const BuiltinProblem* find_builtin(std::string_view word);

Problem load_builtin(const BuiltinProblem& builtin);

}  // namespace gauntlet
