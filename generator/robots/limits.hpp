#pragma once

namespace gauntlet::robots {

inline constexpr int longest_side = 100;
inline constexpr int most_robots = 100;
inline constexpr int most_commands = 100;
inline constexpr int most_times = 100;

}  // namespace gauntlet::robots
