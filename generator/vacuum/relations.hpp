#pragma once

#include <vector>

#include "generator/generator.hpp"

namespace gauntlet::vacuum {

std::vector<Relation> relations();

}  // namespace gauntlet::vacuum
