#pragma once

namespace gauntlet::snake {

inline constexpr int shortest_side = 2;
inline constexpr int longest_side = 100;
inline constexpr int most_apples = 100;
inline constexpr int most_turns = 100;
inline constexpr int last_second = 10'000;

}  // namespace gauntlet::snake
