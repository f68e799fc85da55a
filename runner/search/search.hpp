#pragma once

#include <chrono>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "runner/judge/judge.hpp"

namespace gauntlet {

using IsIllegal = std::function<bool(const Content& input)>;

struct SearchOptions {
  std::uint64_t seed = 0;
  std::optional<std::uint64_t> runs;  ///< Of the whole search, across all its shards.
  std::optional<std::chrono::milliseconds> budget;
  std::string scenario;     ///< Empty for all.
  bool keep_going = false;  ///< Collect distinct failures instead of stopping at the first.
  bool shrink = true;
  int shrink_runs = 1000;
  std::chrono::milliseconds shrink_time = std::chrono::seconds(20);  ///< For all failures together.
  int jobs = 1;
  Shard shard;
  std::vector<TestCase> saved;    ///< Run before any new input. Their answers are not used.
  std::filesystem::path keep_in;  ///< Where each find is saved as soon as it is made, if anywhere.
  /// An input on which the reference crashes or hangs is taken for illegal, and dropped.
  bool drop_unanswered = false;
  /// A costly last word on an input that fails. The search ends at the first that it refuses, as
  /// if most were dropped. May be empty.
  IsIllegal is_illegal;
  /// An input that is too large for the reference is still run, for crashes and broken limits.
  bool run_alone = true;
  bool guided = true;  ///< Let what the programs do steer it, where the problem allows edits.
  /// Inputs for a guided search to edit, such as samples. Those that are not legal are left out.
  std::vector<std::string> examples;
  /// The corpus of an earlier search, to go on from. The seed then no longer decides the inputs.
  std::vector<std::string> corpus;
  std::vector<std::string> carried;  ///< Likewise, from a search that this seed decided too.
  /// Told now and then how far the search has come. May be empty.
  std::function<void(std::uint64_t runs, const SearchSummary&)> on_progress;
  std::function<void(int runs, std::uint64_t bytes)> on_shrinking;
};

struct SearchResult {
  std::uint64_t runs = 0;
  SearchSummary summary;
  std::vector<Counterexample> counterexamples;  ///< By index; each confirmed by a cold run.
  std::vector<std::string> warnings;
  /// Why finding nothing means nothing: it tried next to nothing. A command must not pass then.
  std::optional<std::string> shortfall;
  std::vector<std::string> corpus;  ///< The inputs that made a program do something new.
  std::vector<Content> sample;      ///< Some others that it ran, smallest first.
  bool mostly_dropped = false;      ///< It ended early, since most inputs had to be dropped.
};

/// Looks for inputs that break a program. An interrupt ends it with what is known.
SearchResult search(const Problem& problem, const Contestant& contestant,
                    const SearchOptions& options);

}  // namespace gauntlet
