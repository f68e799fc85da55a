#pragma once

#include <atomic>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "runner/search/engine.hpp"

namespace gauntlet {

/// Whether one program's warm runs are still trusted. Shared by all the threads that run it.
class WarmTrust {
 public:
  bool holds() const { return holds_; }
  /// Ends the trust for good. The first reason given is kept.
  void withdraw(const std::string& reason);
  /// Adds the reason, if there is one, to a report's warnings. Not while a Prober is running.
  void report_to(std::vector<std::string>& warnings) const;

 private:
  std::atomic<bool> holds_ = true;
  std::string reason_;
};

/// Judges many inputs quickly. A pass may come from a warm run; a failure always comes from a
/// cold one. For one thread at a time.
class Prober : public Evaluator {
 public:
  /// `problem` and `trust` must outlive the prober.
  Prober(const Problem& problem, const Contestant& contestant, WarmTrust& trust);

  std::size_t evaluate(std::span<Trial> trials, const Oracle& oracle) override;

  /// Has the reference answer `test`, and judges the program on it. `turn` counts the caller's
  /// inputs from 0. It picks the passes that are checked cold as well, so that they do not depend
  /// on which thread got which input.
  Judgement judge(TestCase test, std::uint64_t turn);

  Judge& cold() { return cold_; }

 private:
  /// Judges one trial cold, and also warm, to see that the two agree.
  void spot_check(Trial& trial, const Oracle& oracle);
  /// Judges cold what `warm`, if there was a warm run, did not pass.
  void confirm(Trial& trial, const std::optional<Judgement>& warm, const Oracle& oracle);
  /// The runs on the first few trials: none when the program cannot, or may not, be run warm.
  std::vector<Run> run_warm(std::span<const Trial> trials);
  Judgement assessed(const Trial& trial, Run run) const;
  Judgement judge_cold(const Trial& trial);
  void compare(const Judgement& warm, const Judgement& cold);

  const Problem& problem_;
  Contestant contestant_;
  WarmTrust& trust_;
  Judge cold_;
  Judge cold_alone_;  ///< For inputs that have no answer.
  std::unique_ptr<Launcher> warm_;
};

/// Makes a prober for each worker of a search. The arguments must outlive the search.
std::function<std::unique_ptr<Evaluator>()> probers_of(const Problem& problem,
                                                       const Contestant& contestant,
                                                       WarmTrust& trust);

}  // namespace gauntlet
