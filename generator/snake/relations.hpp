#pragma once

#include <vector>

#include "generator/generator.hpp"

namespace gauntlet::snake {

std::vector<Relation> relations();

}  // namespace gauntlet::snake
