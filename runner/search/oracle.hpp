#pragma once

#include <functional>
#include <string>

#include "runner/search/engine.hpp"

namespace gauntlet {

/// An oracle that is a function of one input, and always sure.
Oracle oracle_from(std::function<std::string(const Trial&)> answer);

/// The problem's reference, warm where a hint will do. `problem` must outlive it. The reference's
/// failure is an exception.
Oracle reference_oracle(const Problem& problem);

/// Knows no answer, so the program need only end well.
Oracle no_oracle();

}  // namespace gauntlet
