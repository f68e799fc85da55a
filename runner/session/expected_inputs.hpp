#pragma once

#include <string>
#include <vector>

#include "generator/infer/infer.hpp"
#include "runner/load/loose_samples.hpp"
#include "runner/problem/problem.hpp"
#include "runner/toolchain/toolchain.hpp"

namespace gauntlet {

struct ExpectedStretch {
  std::string reading;
  int line = 0;  ///< Where the trusted program has code for it.
};

/// The stretches of a guess whose inputs run code of the trusted program that no reading's do.
/// An author writes code only for inputs that can come, so these are likely to be legal.
std::vector<ExpectedStretch> expected_stretches(const Problem& problem, const Toolchain& toolchain,
                                                const FormatGuess& guess,
                                                const std::vector<LooseSample>& samples);

}  // namespace gauntlet
