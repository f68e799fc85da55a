#include "runner/mutate/suspects.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include <fmt/format.h>

namespace gauntlet {
namespace {

/// What each kind of evidence weighs, where a change that mends everything weighs 1.
constexpr double weight_of_coverage = 0.3;
constexpr double weight_of_a_crash = 0.5;
constexpr double weight_of_plenty = 0.02;
/// There are so many rare changes that some help by luck.
constexpr double discount_for_rarity = 0.05;

struct LineEvidence {
  double coverage = 0;
  const Effect* best = nullptr;
  double merits = 0;
  bool named_by_a_cause = false;

  double score() const {
    return (best ? best->merit() : 0) + weight_of_coverage * coverage +
           weight_of_plenty * std::log1p(merits) + (named_by_a_cause ? weight_of_a_crash : 0);
  }
};

SuspectLine suspect_from(int line, const LineEvidence& evidence) {
  const Effect* best = evidence.best;
  if (best && best->passes_all()) {
    return {line, "", "medium", "a small change here passes every input at hand"};
  }
  if (evidence.named_by_a_cause) return {line, "", "medium", "the cause of a failure lies here"};
  if (!best) return {line, "", "low", "failing inputs run it more often than passing ones"};
  const bool convincing =
      best->broken == 0 && best->passing > 0 && best->mended * 2 >= best->failing;
  return {line, "", convincing ? "medium" : "low",
          fmt::format("a small change here mends {} of {} failing inputs, {}", best->mended,
                      best->failing, best->broken == 0 ? "and broke none" : "but breaks others")};
}

}  // namespace

double Effect::merit() const {
  if (mended == 0) return 0;
  const double kept = 1 - static_cast<double>(broken) / (passing + 1);
  return kept * kept * (broken == 0 ? 1 : 0.8) * mended / failing *
         (1 - discount_for_rarity * static_cast<int>(mutant.change.rarity));
}

std::map<int, double> coverage_scores(std::span<const SwitchPlace> places,
                                      std::span<const ObservedCase> observations) {
  std::map<int, double> scores;
  for (std::size_t place = 0; place < places.size(); ++place) {
    std::array<double, 2> all{};  // Passing, then failing.
    std::array<double, 2> through{};
    for (const ObservedCase& one : observations) {
      if (one.traced.reached.empty()) continue;
      ++all[one.fails ? 1 : 0];
      through[one.fails ? 1 : 0] += one.traced.reached[place] ? 1 : 0;
    }
    if (through[1] == 0 || places[place].kind == SwitchPlace::Kind::gap) continue;
    // Ochiai's measure, on shares, so that it does not matter how many cases pass.
    const double failing = through[1] / all[1];
    const double passing = all[0] == 0 ? 1 : through[0] / all[0];
    double& score = scores[places[place].line];
    score = std::max(score, failing / std::sqrt(failing + passing));
  }
  return scores;
}

std::vector<SuspectLine> rank_lines(const std::map<int, double>& coverage,
                                    std::span<const Effect> effects,
                                    std::span<const Cause> causes) {
  std::map<int, LineEvidence> lines;
  for (const auto& [line, score] : coverage) lines[line].coverage = score;
  for (const Cause& cause : causes) {
    if (cause.line) lines[*cause.line].named_by_a_cause = true;
  }
  for (const Effect& effect : effects) {
    LineEvidence& evidence = lines[effect.mutant.change.line];
    evidence.merits += effect.merit() * effect.merit();
    if (!evidence.best || effect.merit() > evidence.best->merit()) evidence.best = &effect;
  }
  // A line that every input runs scores the root of a half.
  constexpr double telling_coverage = 0.75;
  std::multimap<double, SuspectLine, std::greater<>> ranked;
  for (const auto& [line, evidence] : lines) {
    if (evidence.best || evidence.named_by_a_cause || evidence.coverage >= telling_coverage) {
      ranked.emplace(evidence.score(), suspect_from(line, evidence));
    }
  }
  std::vector<SuspectLine> suspects;
  for (auto& [score, suspect] : ranked) suspects.push_back(std::move(suspect));
  return suspects;
}

}  // namespace gauntlet
