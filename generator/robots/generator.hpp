#pragma once

#include "generator/generator.hpp"

namespace gauntlet::robots {

Generator generator();

}  // namespace gauntlet::robots
