#include "generator/steer/pace.hpp"

#include <utility>

namespace gauntlet {
namespace {

/// By now a search has seen each event many times, and what it still lacks takes sheer numbers.
constexpr std::uint64_t settled_from = 4096;

}  // namespace

Size size_for(std::uint64_t index, Random& random) {
  constexpr std::uint64_t tiny_until = 12;
  constexpr std::uint64_t climb_until = 40;
  constexpr std::uint64_t bounds_until = 600;
  constexpr Size tiny = 12;
  constexpr Size small = 45;
  if (index < tiny_until) return static_cast<Size>(index);
  if (index < climb_until) {
    return tiny + static_cast<Size>((index + 1 - tiny_until) * (largest_size - tiny) /
                                    (climb_until - tiny_until));
  }
  // A large input costs some twenty small ones, so in the long run the two kinds share the time.
  const int large_one_in = index < bounds_until ? 2 : index < settled_from ? 8 : 24;
  if (!random.one_in(large_one_in)) return random.between(tiny / 2, small);
  return random.one_in(index < bounds_until ? 2 : 3) ? largest_size
                                                     : random.between(small, largest_size);
}

int candidates_for(std::uint64_t index, Size size) {
  constexpr Size cheap = 25;
  if (index < 100) return 6;
  if (index < 600) return 3;
  return size <= cheap && index < settled_from ? 2 : 1;
}

bool RecentInputs::insert(std::string_view text) {
  // Long inputs hardly ever come twice, and would be slow to hash.
  constexpr std::size_t longest = 256;
  if (text.size() > longest) return true;
  std::uint64_t hash = 0;
  for (const char byte : text) hash = hash * 131 + static_cast<unsigned char>(byte);
  hash = Random(hash).next();
  const auto fingerprint = static_cast<std::uint32_t>(hash >> 32);
  return std::exchange(fingerprints_[hash % fingerprints_.size()], fingerprint) != fingerprint;
}

}  // namespace gauntlet
