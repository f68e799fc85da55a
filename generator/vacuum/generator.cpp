#include "generator/vacuum/generator.hpp"

#include "checker/vacuum/checker.hpp"
#include "generator/steer/steered.hpp"
#include "generator/vacuum/changes.hpp"
#include "generator/vacuum/cuts.hpp"
#include "generator/vacuum/relations.hpp"
#include "generator/vacuum/scenarios.hpp"

namespace gauntlet::vacuum {

Generator generator() {
  return steered_generator(recipes(), format(), {.rule = rule(), .passes = cuts()}, relations());
}

}  // namespace gauntlet::vacuum
