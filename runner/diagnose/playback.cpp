#include <memory>

#include "runner/diagnose/diagnose.hpp"

namespace gauntlet {
namespace {

/// The variation of the named mistake that ends as the program did, or else its most usual one.
const Variation* variation_behind(const Problem& problem, const Counterexample& found) {
  for (const Mistake& mistake : problem.checker.mistakes) {
    if (mistake.id != found.cause) continue;
    for (const Variation& variation : mistake.variations) {
      const std::optional<std::string> output = variation.predict(found.input);
      if (output && compare_outputs(*output, found.actual, problem.comparison).match == Match::same)
        return &variation;
    }
    return &mistake.variations.front();
  }
  return nullptr;
}

}  // namespace

void restore_playbacks(const Problem& problem, SubmissionResult& result) {
  if (!problem.reference.trace) return;
  for (Counterexample& found : result.counterexamples) {
    if (found.truncated || problem.checker.validate(found.input).violation) continue;
    Playback playback{problem.reference.trace(found.input)};
    if (const Variation* variation = variation_behind(problem, found)) {
      playback.mistaken = variation->trace(found.input);
    }
    found.playback = std::make_shared<const Playback>(std::move(playback));
  }
}

}  // namespace gauntlet
