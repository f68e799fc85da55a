#include "checker/robots/checker.hpp"

namespace gauntlet::robots {

std::vector<Mistake> mistakes() { return {}; }

}  // namespace gauntlet::robots
