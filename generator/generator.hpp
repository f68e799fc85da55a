#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "generator/random.hpp"

namespace gauntlet {

/// A legal, clean input and where it came from.
struct GeneratedInput {
  std::string text;
  std::string scenario;
  std::optional<std::string> answer;  ///< Set by a generator that had to solve it anyway.
};

/// An endless sequence of inputs, decided by its seed alone. For one thread at a time.
using InputStream = std::function<GeneratedInput()>;

/// What a search and the maker of its inputs tell each other. It may change between two draws.
struct DrawControl {
  /// Asked before each call of a validator, and often while a large input is made. May be empty.
  std::function<bool()> should_stop;
  /// No count or length passes this, unless its lower bound does. Values still reach their bounds.
  std::int64_t most_count = INT64_MAX;
  std::int64_t rejected = 0;  ///< Goes up by one for each input that a validator refuses.
};

/// An InputStream that gives nothing once it is told to stop.
using ControlledStream = std::function<std::optional<GeneratedInput>(DrawControl&)>;

/// A named kind of input.
struct Scenario {
  std::string name;
  std::string description;
  std::function<std::string(Random&, Size)> make;
};

/// Whether a legal input still fails in the same way. One call is one run of the program.
using StillFails = std::function<bool(const std::string& input)>;

/// An input of more bytes is of no use to read, so that a few bytes less gain nothing.
inline constexpr std::size_t small_enough_to_read = 4096;

struct ShrinkBudget {
  int runs = 1000;
  std::uint64_t seed = 0;
  /// Asked before each run; true ends shrinking with the best so far. May be empty.
  std::function<bool()> should_stop;
  /// Whether a run takes so long that an input too large to read is cut only in large steps.
  bool runs_are_costly = false;
};

struct Shrunk {
  std::string input;
  int runs = 0;
  bool locally_minimal = false;  ///< False when the budget ended the passes.
};

/// A change to an input whose effect on the answer is known without solving it.
struct Relation {
  struct Changed {
    std::string input;
    /// Turns the output for the original into the one due for `input`. Empty if it is the same.
    std::function<std::string(std::string_view output)> translate;
  };

  std::string name;
  std::string description;
  /// The changed input, or nothing where the relation does not apply.
  std::function<std::optional<Changed>(std::string_view input, Random&)> apply;
};

/// Which inputs are worth running. A function is empty when the problem cannot offer it.
struct Generator {
  std::vector<Scenario> scenarios;
  /// Inputs for a search, from tiny to the largest. An empty `scenario` means all of them.
  std::function<InputStream(std::uint64_t seed, std::string_view scenario)> explore;
  /// The same inputs as `explore`, as long as the control caps no count.
  std::function<ControlledStream(std::uint64_t seed, std::string_view scenario)> explore_under;
  /// The smallest input found that still fails, starting from one that does.
  std::function<Shrunk(std::string_view input, const StillFails&, const ShrinkBudget&)> shrink;
  std::vector<Relation> relations;
  /// The secret cases of a fixed test set, small ones first: the same on every call.
  std::function<std::vector<GeneratedInput>()> test_set;
};

}  // namespace gauntlet
