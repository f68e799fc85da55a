#include "generator/robots/generator.hpp"

#include "checker/robots/checker.hpp"
#include "generator/robots/changes.hpp"
#include "generator/robots/cuts.hpp"
#include "generator/robots/relations.hpp"
#include "generator/robots/scenarios.hpp"
#include "generator/steer/steered.hpp"

namespace gauntlet::robots {

Generator generator() {
  return steered_generator(recipes(), format(), {.rule = rule(), .passes = cuts()}, relations());
}

}  // namespace gauntlet::robots
