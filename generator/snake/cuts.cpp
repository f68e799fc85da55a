#include "generator/snake/cuts.hpp"

namespace gauntlet::snake {

std::vector<Pass> cuts() { return {}; }

}  // namespace gauntlet::snake
