#pragma once

#include <string>

#include "runner/load/metadata.hpp"
#include "runner/problem/problem.hpp"

namespace gauntlet {

/// A problem with just the name, title, limits and comparison that its files state.
/// `settings` come before `metadata`, and that before the defaults of its kind.
Problem stated_problem(const std::string& name, const Metadata& metadata, const Settings& settings,
                       bool is_package);

}  // namespace gauntlet
