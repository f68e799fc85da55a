#pragma once

#include "generator/generator.hpp"

namespace gauntlet::vacuum {

Generator generator();

}  // namespace gauntlet::vacuum
