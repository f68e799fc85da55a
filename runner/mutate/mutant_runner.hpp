#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <vector>

#include "runner/diagnose/diagnose.hpp"
#include "runner/mutate/mutator.hpp"
#include "runner/search/engine.hpp"

namespace gauntlet {

/// What a program with probes did on one case.
struct Traced {
  Verdict verdict = Verdict::accepted;
  std::int64_t steps = 0;     ///< Places passed.
  std::vector<bool> reached;  ///< By place.
  std::chrono::microseconds cpu{};

  bool passed() const { return verdict == Verdict::accepted; }
  /// False where the mutant is sure to do just the same.
  bool reaches(const Mutant& mutant) const;
};

/// More steps than any small case needs, and still only a moment's work for a compiled program.
constexpr std::int64_t ample_steps = 30'000'000;

/// Runs the mutants of one program. For one thread at a time.
class MutantRunner {
 public:
  /// `problem` and `mutator` must outlive it. Without `warm`, each run is a new process.
  MutantRunner(const Problem& problem, const Mutator& mutator, const Limits& limits, bool warm);

  /// A run that takes more than `steps` is ended, and is over the time limit. A mutant that no
  /// build holds is built first, has no probes, and may get a compile error.
  Traced run(const Mutant& mutant, const TestCase& test, std::int64_t steps);

  /// Whether each passes. All are of one switched build, and run far sooner so than one by one.
  std::vector<bool> pass_each(std::span<const Mutant* const> mutants, const TestCase& test,
                              std::int64_t steps);

 private:
  void start(const Mutant& mutant);
  RunRequest request_for(const Mutant& mutant, const TestCase& test, std::int64_t steps) const;
  /// Empty if the mutant does not compile.
  std::vector<Run> launch(const Mutant& mutant, std::span<const RunRequest> requests);
  Verdict verdict_of(const TestCase& test, Run run) const;

  const Problem& problem_;
  const Mutator& mutator_;
  Limits limits_;
  bool warm_;
  std::shared_ptr<const Program> switched_;  ///< What the launcher runs, or else
  std::vector<TextEdit> edits_;              ///< the change that it was built with.
  std::unique_ptr<Launcher> launcher_;
};

/// Does `work` on each number below `count`, on several threads that each have their own runner.
/// Returns how many were done by the deadline, which are the first.
std::size_t work_through(std::size_t count, const std::function<MutantRunner()>& make_runner,
                         const std::function<void(MutantRunner&, std::size_t)>& work, int jobs,
                         Instant deadline);

}  // namespace gauntlet
