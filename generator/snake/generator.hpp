#pragma once

#include "generator/generator.hpp"

namespace gauntlet::snake {

Generator generator();

}  // namespace gauntlet::snake
