#pragma once

#include <vector>

#include "generator/generator.hpp"

namespace gauntlet::robots {

std::vector<Relation> relations();

}  // namespace gauntlet::robots
