#pragma once

#include <string>

#include "runner/report/html.hpp"

namespace gauntlet {

/// What a page draws, as the JSON that page/types.js describes. It holds no `<`, so that nothing
/// in it can end the element around it.
std::string page_data(const Report& report);
std::string page_data(const Replay& replay);

}  // namespace gauntlet
