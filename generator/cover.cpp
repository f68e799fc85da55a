#include "generator/cover.hpp"

#include <algorithm>
#include <optional>
#include <utility>

namespace gauntlet {
namespace {

/// How many of the chosen candidates break each submission.
class BreakTally {
 public:
  explicit BreakTally(std::size_t submissions) : times_broken_(submissions) {}

  void add(const CoverCandidate& candidate, int times) {
    for (std::size_t i = 0; i < times_broken_.size(); ++i) {
      if (candidate.breaks.at(i)) times_broken_[i] += times;
    }
  }

  /// The number of submissions that `candidate` breaks and that are broken just `times` so far.
  int count(const CoverCandidate& candidate, int times) const {
    int found = 0;
    for (std::size_t i = 0; i < times_broken_.size(); ++i) {
      if (candidate.breaks.at(i) && times_broken_[i] == times) ++found;
    }
    return found;
  }

 private:
  std::vector<int> times_broken_;
};

/// The shortest of the candidates that break most of the survivors, if any breaks one.
std::optional<std::size_t> most_useful(const std::vector<CoverCandidate>& candidates,
                                       const BreakTally& tally) {
  std::optional<std::size_t> best;
  int best_gain = 0;
  for (std::size_t i = 0; i < candidates.size(); ++i) {
    const int gain = tally.count(candidates[i], 0);
    const bool wins_tie =
        best && gain == best_gain && candidates[i].bytes < candidates[*best].bytes;
    if (gain > best_gain || wins_tie) {
      best = i;
      best_gain = gain;
    }
  }
  return best;
}

}  // namespace

std::vector<std::size_t> choose_cover(const std::vector<CoverCandidate>& candidates) {
  if (candidates.empty()) return {};
  BreakTally tally(candidates.front().breaks.size());
  std::vector<std::size_t> chosen;
  while (const auto next = most_useful(candidates, tally)) {
    chosen.push_back(*next);
    tally.add(candidates[*next], 1);
  }
  std::sort(chosen.begin(), chosen.end(), [&](std::size_t a, std::size_t b) {
    return std::pair(candidates[a].bytes, a) < std::pair(candidates[b].bytes, b);
  });

  // Later choices can make an earlier one needless. The longest of those go first.
  for (std::size_t i = chosen.size(); i-- > 0;) {
    if (tally.count(candidates[chosen[i]], 1) > 0) continue;
    tally.add(candidates[chosen[i]], -1);
    chosen.erase(chosen.begin() + static_cast<std::ptrdiff_t>(i));
  }
  return chosen;
}

}  // namespace gauntlet
