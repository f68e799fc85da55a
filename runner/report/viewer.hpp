#pragma once

#include <cstddef>
#include <string_view>

#include "runner/report/screen.hpp"
#include "runner/result/results.hpp"

namespace gauntlet {

/// Lets the user step and play through a simulation, from `frame`, until they quit.
void view_playback(Screen& screen, std::string_view title, const Playback& playback,
                   std::size_t frame);

}  // namespace gauntlet
