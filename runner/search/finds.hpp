#pragma once

#include <filesystem>
#include <set>
#include <string>
#include <vector>

#include "runner/search/prober.hpp"
#include "runner/search/reach.hpp"
#include "runner/search/saved.hpp"
#include "runner/search/search.hpp"

namespace gauntlet {

/// The same problem, whose checker rejects an output on which it would have failed. A search then
/// keeps and shrinks that input, and `Finds` gives it the judge error that it deserves.
Problem blaming_outputs_for_checker_failures(Problem problem);

/// The failures of one search, from the moment they are seen to their shrunk counterexamples.
class Finds {
 public:
  /// The arguments must outlive it.
  Finds(const Problem& problem, const Contestant& contestant, const SearchOptions& options,
        Reach& reach);

  /// Keeps a failure unless it looks like an earlier one, and saves it at once.
  void add(const Trial& failure);
  bool empty() const { return finds_.empty(); }

  /// Shrinks each. One that cannot be shrunk, for whatever reason, is given whole.
  std::vector<Counterexample> write_up(WarmTrust& trust);

 private:
  struct Find {
    Trial trial;
    std::filesystem::path stopgap;  ///< Its file while it is not yet shrunk, if we wrote one.
  };

  Counterexample shrunk(const Trial& failure, WarmTrust& trust);
  Problem problem_for_shrinking(const Trial& failure, bool breaks_checker);
  void answer_if_possible(Counterexample& found);
  /// A failure to write is left for the caller's own saving to report.
  std::optional<Saving> save(Counterexample& found) const;

  const Problem& problem_;
  const Contestant& contestant_;
  const SearchOptions& options_;
  Reach& reach_;
  std::vector<Find> finds_;
  std::set<std::string> symptoms_;
};

}  // namespace gauntlet
