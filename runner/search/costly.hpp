#pragma once

#include <chrono>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "generator/guide/cost_guide.hpp"
#include "runner/problem/problem.hpp"
#include "runner/search/observed.hpp"

namespace gauntlet {

struct CostlySearch {
  std::uint64_t seed = 0;
  std::uint64_t runs = 0;
  std::uint64_t most_work = 0;  ///< Over all its runs.
  std::size_t finalists = 0;
  std::optional<std::chrono::milliseconds> budget;
  int jobs = 1;
};

struct CostlyInputs {
  std::vector<CostlyInput> inputs;  ///< Those that do most at a larger size come first.
  std::uint64_t runs = 0;
  std::optional<std::string> crashing;  ///< The first on which the observed build did not end well.
  bool out_of_time = false;
};

/// Searches small inputs for those that make a program work hardest, by counting and never by
/// timing. `problem` must allow edits.
CostlyInputs find_costly_inputs(const Problem& problem, const ObservedProgram& program,
                                const CostlySearch& search);

/// The greatest value that each count of a format may take, from the greatest down, each once.
std::vector<std::int64_t> count_bounds(const Format& format);
inline std::int64_t largest_bound(const Format& format) { return count_bounds(format).front(); }

/// The text of a document, if there is one and the problem's validator passes it.
std::optional<std::string> legal_text(const Problem& problem,
                                      const std::optional<Document>& document);

}  // namespace gauntlet
