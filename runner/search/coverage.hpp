#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <vector>

#include "runner/search/observed.hpp"

namespace gauntlet {

/// How often each line of a program's main file ran. A line that holds no code is left out.
using LineHits = std::map<int, std::uint64_t>;

/// A stretch of a program's main file that runs as a whole. One line may hold several.
struct BlockHits {
  std::size_t block = 0;   ///< The same in every run.
  std::vector<int> lines;  ///< Never empty.
  std::uint64_t hits = 0;
};

/// Tells which lines an input runs, in C, C++ and Python. For one thread at a time.
class LineCoverage {
 public:
  /// A run that would go on for longer than about a second is cut off there.
  explicit LineCoverage(const ObservedProgram& observed);

  /// Also of a run that crashes or is cut off. Empty when the lines cannot be told.
  LineHits lines_of(const Content& input);
  /// Likewise, with the blocks that did not run.
  std::vector<BlockHits> blocks_of(const Content& input);
  /// Whether the latest run was cut off.
  bool was_cut_short() const { return cut_short_; }

 private:
  void locate(const std::vector<Hits>& places);

  ObservedProgram observed_;
  Observer observer_;
  std::map<std::uint32_t, std::vector<int>> lines_;  ///< By address, for native code.
  bool cut_short_ = false;
};

/// The lines that none of `inputs` runs. Empty when that cannot be told.
std::vector<int> lines_never_run(const ObservedProgram& observed,
                                 const std::vector<Content>& inputs);

}  // namespace gauntlet
