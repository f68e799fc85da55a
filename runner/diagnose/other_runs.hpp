#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "checker/phrase.hpp"
#include "runner/search/engine.hpp"

namespace gauntlet {

/// Gives one answered case after another, and nothing once it has run dry.
using CaseStream = std::function<std::optional<Trial>()>;

/// By turns a case of the test set, in a seeded order, and a new input from the generator, as far
/// as the problem has each. Large stored cases are left out. `problem` must outlive the stream.
CaseStream further_cases(const Problem& problem, std::uint64_t seed);

/// The text of a run, cut short if it is very long. `problem` must outlive the result.
Attempt attempt_from(const Problem& problem, const Judgement& judgement);

/// Whether it is short and holds nothing but white space.
bool is_blank(const Content& content);

/// What a program does on a few inputs besides its counterexamples. Runs are cold, and are made
/// when they are first asked for.
class OtherRuns {
 public:
  /// `problem` must outlive this.
  OtherRuns(const Problem& problem, const Contestant& contestant, std::uint64_t seed);

  /// Up to `count` runs: fewer when the problem has few inputs or is slow to make them, or the
  /// program is slow. They last until the next call.
  std::span<const Judgement> runs(std::size_t count = 12);
  std::vector<Attempt> attempts(std::size_t count = 12);

 private:
  const Problem& problem_;
  Judge judge_;
  std::unique_ptr<InputSource> cases_;
  std::vector<Judgement> runs_;
  bool ended_ = false;
};

}  // namespace gauntlet
