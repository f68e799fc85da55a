#pragma once

namespace gauntlet::vacuum {

inline constexpr int shortest_side = 3;
inline constexpr int longest_side = 50;

}  // namespace gauntlet::vacuum
