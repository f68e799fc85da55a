#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "runner/mutate/mutant_runner.hpp"

namespace gauntlet {

/// A mistake in a right solution, and what is known of it.
struct Planted {
  enum class State : std::uint8_t {
    untested,   ///< Time ran out before it met every test.
    caught,     ///< By a test.
    surviving,  ///< It passes the tests, and may be no mistake at all.
    missed,     ///< It passes the tests, and fails another input.
    dismissed,  ///< Its failure did not hold in a plain build, or there was no time to see.
    malformed,
  };

  Mutant mutant;
  State state = State::untested;
  TestCase shown_by;
  Verdict verdict = Verdict::accepted;  ///< On that case.
  bool rebuilt = false;                 ///< A plain build confirmed that it is missed.
};

/// The mistakes that are planted in one solution.
class PlantedSolution {
 public:
  /// `built` must outlive it, and have no obstacle to mutating.
  PlantedSolution(const BuiltSubmission& built, int jobs, Instant deadline);

  void run_tests(std::span<const TestCase> tests, Instant deadline);
  /// Runs the survivors on some more inputs. Returns how many that shows to be wrong.
  std::size_t run_others(std::span<const TestCase> inputs, Instant deadline);
  /// Builds each missed one plainly, as far as time allows, and holds it to the same again.
  void confirm(std::span<const TestCase> tests, Instant deadline);
  /// Which of the planted mistakes that are numbered so fail the case.
  std::vector<bool> failing(const TestCase& test, std::span<const std::size_t> numbers) const;

  bool has_survivors() const { return !numbers_of(Planted::State::surviving).empty(); }
  std::vector<std::size_t> numbers_of(Planted::State state) const;
  const std::vector<Planted>& planted() const { return planted_; }
  const Mutator& mutator() const { return mutator_; }

 private:
  struct TracedCase {
    TestCase test;
    Traced traced;
  };

  std::vector<TracedCase> trace(std::span<const TestCase> cases, Instant deadline) const;
  /// Notes the first case that the mistake fails, if any does.
  static bool find_failure(MutantRunner& runner, Planted& one, std::span<const TracedCase> cases);
  void for_each(const std::vector<std::size_t>& numbers, Instant deadline,
                const std::function<void(MutantRunner&, Planted&)>& work);
  MutantRunner make_runner() const;

  const BuiltSubmission& built_;
  int jobs_;
  Mutator mutator_;
  Mutant unchanged_;
  std::vector<Planted> planted_;
  bool needs_plain_ = false;  ///< Probes make a program slower, and too slow for some test.
};

}  // namespace gauntlet
