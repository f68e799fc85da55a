#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "generator/guide/corpus.hpp"
#include "generator/guide/observation.hpp"

namespace gauntlet {

/// Two values that some change to the input might make equal.
struct Lead {
  std::uint64_t key = 0;  ///< Of the feature that measures how close they are.
  NumberPair pair;
};

/// What there is to learn from one input.
struct Lessons {
  std::vector<Feature> features;
  std::vector<Lead> leads;
  std::vector<ComparedWords> words;
};

/// Adds what the program numbered `program` did: each edge by its rough number of hits, and how
/// near each comparison came to equality. Of two inputs with one edge, the shorter is the better.
void learn_from_run(Lessons& lessons, const Observation& seen, std::uint64_t program,
                    std::size_t input_bytes);

/// Adds the look of the right answer, how large its numbers are, and how near they come to the
/// limits of 32-bit integers, doubles and 64-bit integers.
void learn_from_answer(Lessons& lessons, std::string_view answer, std::size_t input_bytes);

}  // namespace gauntlet
