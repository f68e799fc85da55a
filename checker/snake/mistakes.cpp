#include "checker/snake/checker.hpp"

namespace gauntlet::snake {

std::vector<Mistake> mistakes() { return {}; }

}  // namespace gauntlet::snake
