#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "runner/problem/problem.hpp"
#include "runner/toolchain/cache.hpp"

// A problem's corpus between searches: one entry of the cache, whose cap and eviction bound it.
// Version 1 is the line "gauntlet corpus 1", and then each input after a line with its length.

namespace gauntlet {

/// The inputs that the last search of this problem kept. They may since have become illegal.
std::vector<std::string> kept_corpus(const Cache& cache, const Problem& problem);

/// Keeps the first of `inputs`, up to 256 of them and 256 KiB.
void keep_corpus(Cache& cache, const Problem& problem, const std::vector<std::string>& inputs);

std::string corpus_to_text(const std::vector<std::string>& inputs);
/// As many inputs as can be read. None from another version.
std::vector<std::string> corpus_from_text(std::string_view text);

}  // namespace gauntlet
