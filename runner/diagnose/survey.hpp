#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "runner/judge/judge.hpp"

namespace gauntlet {

/// Gives one answered case after another, and nothing once it has run dry.
using CaseStream = std::function<std::optional<TestCase>()>;

/// By turns a case of the test set, in a seeded order, and a new input from the generator, as far
/// as the problem has each. Large stored cases are left out. `problem` must outlive the stream.
CaseStream further_cases(const Problem& problem, std::uint64_t seed);

/// What a program does on a few inputs besides its counterexamples. Runs are cold, and are made
/// when they are first asked for.
class Survey {
 public:
  /// `problem` must outlive the survey.
  Survey(const Problem& problem, const Contestant& contestant, std::uint64_t seed);

  /// Up to `count` runs: fewer when the problem has few inputs or is slow to make them, or the
  /// program is slow. They last until the next call.
  std::span<const Judgement> runs(std::size_t count = 12);

 private:
  Judge judge_;
  CaseStream cases_;
  std::vector<Judgement> runs_;
  std::chrono::nanoseconds spent_{};
  bool ended_ = false;
};

}  // namespace gauntlet
