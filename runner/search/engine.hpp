#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "generator/guide/observation.hpp"
#include "runner/judge/judge.hpp"

// The one loop behind every search, and its four parts. A new kind of search is a new part.

namespace gauntlet {

/// What is known of the right answer to an input.
enum class Answering : std::uint8_t {
  pending,
  hint,      ///< From a warm run or a generator, so it is asked for again before anyone is accused.
  sure,      ///< A source that gives this has filled in the answer, and no oracle is asked.
  unknown,   ///< The program runs alone: it can crash or break a limit, but not be wrong.
  too_slow,  ///< The trusted program ran out of time. The program runs alone.
  crashed,   ///< The trusted program failed, so the input may be illegal. Nothing else runs.
};

/// One input on its way through a search. The source fills in `test`, the oracle the answer, and
/// the evaluator the rest of the judgement.
struct Trial : Judgement {
  Answering answering = Answering::pending;
  std::string trouble;  ///< What became of the trusted program, if it gave no answer.
  /// A source that wants programs observed makes room here, and an evaluator that can fills it in.
  std::vector<Observation> observations;
  std::uint64_t tag = 0;    ///< The source's own note, which comes back to it unchanged.
  std::uint64_t index = 0;  ///< Its place among all that the source gave, from 0.
  std::uint64_t turn = 0;   ///< Its place among those of this shard.

  bool has_answer() const { return answering == Answering::hint || answering == Answering::sure; }
  bool failed() const { return verdict != Verdict::accepted; }
};

/// A legal input that has no answer yet.
Trial trial_of(std::string scenario, std::string input);
/// A case whose answer stands.
Trial trial_of(TestCase answered);

/// What to try next. Its functions are never called at the same time.
class InputSource {
 public:
  virtual ~InputSource() = default;

  /// Nothing once it has run dry.
  virtual std::optional<Trial> next() = 0;

  /// How many inputs it hears of at a time; 0 for a source that does not listen. Before it starts
  /// a batch it has heard of all but the latest, which may still be running. With a batch of 1 it
  /// has heard of every input, and nothing runs in parallel.
  virtual std::size_t batch() const { return 0; }
  /// What an input did. They come in the order of issue, the last few when the search is over.
  virtual void hear(const Trial& /*trial*/) {}
};

/// A source that is a function, and hears nothing unless it is given `hear`.
std::unique_ptr<InputSource> source_from(std::function<std::optional<Trial>()> next,
                                         std::size_t batch = 0,
                                         std::function<void(const Trial&)> hear = {});

enum class Certainty : std::uint8_t { hint, sure };

/// What is right: sets `answering`, and the answer if there is one, in each trial that is pending,
/// and for `Certainty::sure` in each that has a hint. Called from any thread.
using Oracle = std::function<void(std::span<Trial>, Certainty)>;

/// What the program does. Each worker has one of its own.
class Evaluator {
 public:
  virtual ~Evaluator() = default;

  /// Judges the first few of `trials`, at least one, and returns how many. It stops after a
  /// failure, since the search may end there.
  virtual std::size_t evaluate(std::span<Trial> trials, const Oracle& oracle) = 0;
};

/// An evaluator that is a function of one trial.
std::unique_ptr<Evaluator> evaluator_from(std::function<void(Trial&, const Oracle&)> judge);

enum class Progression : std::uint8_t { go_on, stop };

/// Is this what we came for? Sees one trial at a time, in the order of issue. With more than one
/// job, the source may be at work meanwhile.
using Objective = std::function<Progression(const Trial&)>;

inline Progression first_failure(const Trial& trial) {
  return trial.failed() ? Progression::stop : Progression::go_on;
}

struct SearchParts {
  InputSource& source;
  std::function<std::unique_ptr<Evaluator>()> make_evaluator;
  Oracle oracle;
  Objective objective;
};

/// How long past its budget a search waits for its source or its oracle. A run of the program
/// under test is never cut short, since its timeout may be the find.
inline constexpr std::chrono::seconds search_grace{2};

struct SearchBounds {
  std::optional<std::uint64_t> runs;  ///< Inputs to take from the source, across all shards.
  std::optional<std::chrono::milliseconds> budget;  ///< Of `working_time()`.
  int jobs = 1;
  Shard shard;
  std::uint64_t least_runs = 1;  ///< For these it goes on into the grace.
};

enum class SearchEnd : std::uint8_t { stopped, out_of_runs, out_of_inputs, out_of_time };

/// Runs a search. What the source and the objective are told does not depend on `jobs` or on the
/// clock, which can only end it sooner. An exception from any part comes out in its input's turn.
SearchEnd run_search(const SearchParts& parts, const SearchBounds& bounds);

}  // namespace gauntlet
