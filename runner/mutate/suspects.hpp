#pragma once

#include <map>
#include <span>
#include <vector>

#include "runner/mutate/evidence.hpp"
#include "runner/result/mending.hpp"

namespace gauntlet {

/// What a mutant does on the cases at hand, beside the program that it came from.
struct Effect {
  Mutant mutant;
  int failing = 0;  ///< Failing cases that it was weighed on,
  int mended = 0;   ///< and how many of them it passes.
  int passing = 0;  ///< Likewise for passing cases.
  int broken = 0;

  bool passes_all() const { return mended > 0 && mended == failing && broken == 0; }
  /// From 0, for no help, to 1.
  double merit() const;
};

/// For each line that a failing case ran, from 0 to 1: how closely running it goes with failing.
std::map<int, double> coverage_scores(std::span<const SwitchPlace> places,
                                      std::span<const ObservedCase> observations);

/// The lines that something speaks against, best first, without their code.
std::vector<SuspectLine> rank_lines(const std::map<int, double>& coverage,
                                    std::span<const Effect> effects, std::span<const Cause> causes);

}  // namespace gauntlet
