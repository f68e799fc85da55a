#pragma once

#include <string_view>

#include "checker/compare.hpp"
#include "runner/problem/case_setup.hpp"

// The flags of the package format's default output validator.

namespace gauntlet {

/// What that validator does with `flags`. UsageError, naming `place`, for one that it lacks.
Comparison comparison_from(const Flags& flags, std::string_view place);

/// The flags that come nearest to `how`. They cannot tell `lines` from `tokens`.
Flags flags_for(const Comparison& how);

}  // namespace gauntlet
