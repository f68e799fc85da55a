#pragma once

#include <string>

#include "generator/shrink/text.hpp"
#include "runner/problem/problem.hpp"

namespace gauntlet {

/// How to tell a legal input of a problem that has no format: by its validator, or else by how its
/// reference reads. `failing` is a legal one. `problem` must outlive the guide.
TextGuide text_guide_for(const Problem& problem, const TestCase& failing);

}  // namespace gauntlet
