#pragma once

#include <cstddef>
#include <functional>
#include <vector>

#include "generator/generator.hpp"
#include "generator/steer/explorer.hpp"

namespace gauntlet {

inline constexpr std::size_t most_secret_cases = 120;

/// Chooses a test set, shortest case first, from the first `draws` inputs of `next`: the shortest
/// of each scenario; a few that between them show every event, and the greatest amount of every
/// quantity, that any input shows; and then those that add most for their length.
/// Throws std::logic_error if the profiles ask for more than `most_secret_cases`.
std::vector<GeneratedInput> choose_test_set(const std::function<ProfiledInput()>& next, int draws);

}  // namespace gauntlet
