#pragma once

#include <cstddef>
#include <vector>

namespace gauntlet {

/// One input that a test set could include.
struct CoverCandidate {
  std::size_t bytes = 0;
  std::vector<bool> breaks;  ///< By submission; equally long in every candidate.
};

/// The indexes, shortest input first, of a few candidates that between them break every submission
/// that any candidate breaks. None of them can be left out, though a smaller set may exist.
std::vector<std::size_t> choose_cover(const std::vector<CoverCandidate>& candidates);

}  // namespace gauntlet
