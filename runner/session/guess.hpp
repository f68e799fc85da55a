#pragma once

#include <optional>
#include <string>
#include <vector>

#include "generator/infer/infer.hpp"
#include "runner/load/loose_samples.hpp"
#include "runner/problem/problem.hpp"
#include "runner/result/format_used.hpp"
#include "runner/toolchain/program.hpp"

namespace gauntlet {

/// What a user gave to guess a format from, beside the problem's own programs.
struct Hints {
  std::vector<LooseSample> samples;
  std::string statement;
};

/// The stored tests of a folder or package, unless it has a generator to speak for it.
Hints hints_in(const Problem& problem);

struct Guess {
  FormatGuess format;
  std::string basis;  ///< "2 samples and the statement".

  /// As a report shows it, with this reading.
  FormatUsed used(const std::string& reading) const;
  /// As wide as a validator allows. Without one, nothing vouches for inputs unlike the samples.
  std::string vouched_reading() const;
};

/// Asks the problem's reference, validator and generator, if it has them. Only then is `sandbox`
/// needed. The arrays of `submission`, which may be null, hint at sizes. Throws CannotGuess.
Guess guess_for(const Problem& problem, const Hints& hints, const Sandbox* sandbox,
                const Program* submission);

/// A problem that has no format, with one reading of a guess in its place. With its own generator
/// it keeps that, and uses the guess only to shrink.
Problem under_reading(Problem problem, const FormatGuess& guess, const std::string& reading);

/// An earlier find may lean on a guess that a statement has since ruled out. Drops those, unless
/// the problem has a validator or a generator of its own.
void drop_ruled_out(std::vector<TestCase>& finds, const Problem& problem, const FormatGuess& guess);

}  // namespace gauntlet
