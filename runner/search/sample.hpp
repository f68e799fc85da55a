#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "runner/judge/judge.hpp"

namespace gauntlet {

/// A few hundred of a search's inputs, for the checks that are too slow for all of them: the first,
/// ever fewer of the later ones, and the largest of each scenario.
class InputSample {
 public:
  void offer(const TestCase& test);
  /// Smallest first.
  std::vector<Content> inputs() const;

 private:
  std::uint64_t offered_ = 0;
  std::uint64_t next_taken_ = 0;
  std::vector<Content> small_;
  std::map<std::string, Content> largest_;
};

}  // namespace gauntlet
