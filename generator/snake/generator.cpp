#include "generator/snake/generator.hpp"

#include "checker/snake/checker.hpp"
#include "generator/snake/changes.hpp"
#include "generator/snake/cuts.hpp"
#include "generator/snake/relations.hpp"
#include "generator/snake/scenarios.hpp"
#include "generator/steer/steered.hpp"

namespace gauntlet::snake {

Generator generator() {
  return steered_generator(recipes(), format(), {.rule = rule(), .passes = cuts()}, relations());
}

}  // namespace gauntlet::snake
