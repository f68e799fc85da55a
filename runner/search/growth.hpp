#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>

#include "runner/problem/problem.hpp"
#include "runner/search/observed.hpp"

namespace gauntlet {

/// How a program's work grows with its input.
struct Growing {
  std::string law;          ///< Such as "about N^2". Empty when it cannot be told.
  std::optional<int> line;  ///< The line whose number of runs grows most.
};

/// Compares the work on inputs of one kind, given from the smallest up.
Growing growth_over(const Problem& problem, const ObservedProgram& program,
                    std::span<const std::string> inputs);

/// The usual name for work that is `size` to the power `exponent`.
std::string law_of(double exponent, const std::string& size);

}  // namespace gauntlet
