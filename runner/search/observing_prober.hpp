#pragma once

#include <cstdint>
#include <optional>

#include "runner/search/observed.hpp"
#include "runner/search/prober.hpp"

namespace gauntlet {

/// An observed program, and the work after which a run of it is not worth observing.
struct Watched {
  ObservedProgram program;
  std::uint64_t work_limit = 0;
};

struct ObservedPair {
  std::optional<Watched> submission;
  std::optional<Watched> reference;
};

/// A Prober that runs the observed builds on a trial that has room for two observations, the
/// submission's and the reference's. Whatever does not pass there is left to the plain builds.
class ObservingProber : public Evaluator {
 public:
  /// The arguments must outlive it.
  ObservingProber(const Problem& problem, const Contestant& contestant, WarmTrust& trust,
                  const ObservedPair& observed);

  std::size_t evaluate(std::span<Trial> trials, const Oracle& oracle) override;

 private:
  void observe_reference(std::span<Trial> trials);
  /// The runs on the first few trials.
  std::vector<Run> observe_submission(std::span<Trial> trials);

  const Problem& problem_;
  const ObservedPair& observed_;
  Prober plain_;
  std::optional<Observer> submission_;
  std::optional<Observer> reference_;
};

}  // namespace gauntlet
