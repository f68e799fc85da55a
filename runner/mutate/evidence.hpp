#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "runner/mutate/mutant_runner.hpp"

namespace gauntlet {

/// A case, and what the program that is to be mended does on it.
struct ObservedCase {
  TestCase test;
  bool fails = false;  ///< As a plain build.
  bool crashes = false;
  Traced traced;  ///< With probes. Empty until it has been traced.

  /// Whether the build with probes does as the plain one. Undefined behaviour can part them.
  bool is_faithful() const { return !traced.reached.empty() && traced.passed() != fails; }
};

/// The reference as an oracle that gives up on an input where it would throw.
Oracle forgiving_oracle(const Problem& problem);

/// Runs a program for a short while on the small ones of `known`, and with `seed` on new inputs.
std::vector<ObservedCase> observe(const Problem& problem, const Contestant& contestant,
                                  std::span<const TestCase> known,
                                  std::optional<std::uint64_t> seed, int jobs);

/// The first of `cases` that a program fails.
std::optional<TestCase> first_failing(const Problem& problem, const Contestant& contestant,
                                      std::span<const TestCase> cases, int jobs);

/// Traces each one, then puts first those that are small and take a path that none before did.
void trace_and_order(std::vector<ObservedCase>& observations, const Mutant& unchanged,
                     const std::function<MutantRunner()>& make_runner, int jobs, Instant deadline);

/// What the failing cases hold that a right program may have to name.
Vocabulary vocabulary_of(std::span<const ObservedCase> observations);

}  // namespace gauntlet
