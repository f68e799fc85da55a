#pragma once

#include <vector>

#include "generator/edit/draft.hpp"
#include "generator/edit/roles.hpp"
#include "generator/random.hpp"

namespace gauntlet {

/// Changes one value: by a step, to a bound, to another of its column, or to any that is allowed.
/// A count changes only by a step.
void change_a_value(Draft& draft, Random& random);

/// Cuts one thing from one of the draft's `dimensions`, if the one drawn has any to spare.
void cut_a_thing(Draft& draft, const std::vector<Dimension>& dimensions, Random& random);

}  // namespace gauntlet
