#include "checker/vacuum/checker.hpp"

namespace gauntlet::vacuum {

std::vector<Mistake> mistakes() { return {}; }

}  // namespace gauntlet::vacuum
